import type { ReactNode } from "react";

interface Props {
  label: string;
  headings: readonly string[];
  children: ReactNode;
}

/** On a narrow screen the table scrolls sideways, by keyboard too, and the page does not. */
export function Table({ label, headings, children }: Props) {
  return (
    <div className="table-scroller" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
