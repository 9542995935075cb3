import "./setup.css";
import type { ReactNode } from "react";
import { Button } from "../ui/button.js";

interface Props {
  title: string;
  /** What one row is, as in "Add a key point". */
  noun: string;
  hint: string;
  rows: readonly { id: string }[];
  onAdd: () => void;
  onRemove: (index: number) => void;
  /** What else can be done to a row. */
  beside?: (index: number) => ReactNode;
  children: (index: number) => ReactNode;
}

/** Rows of fields that can be added and removed. */
export function RowList({ title, noun, hint, rows, onAdd, onRemove, beside, children }: Props) {
  return (
    <fieldset>
      <legend>
        <strong>{title}</strong>
      </legend>
      <div className="stack tight">
        <p className="small muted">{hint}</p>
        {rows.map(({ id }, index) => (
          <div key={id} className="listed-row">
            {children(index)}
            {beside?.(index)}
            <Button
              variant="quiet"
              aria-label={`Remove ${noun} ${index + 1}`}
              onClick={({ currentTarget }) => {
                // The focus would otherwise go with the row.
                currentTarget
                  .closest("fieldset")
                  ?.querySelector<HTMLElement>(":scope > * > * > [data-add]")
                  ?.focus();
                onRemove(index);
              }}
            >
              Remove
            </Button>
          </div>
        ))}
        <div>
          <Button variant="quiet" data-add onClick={onAdd}>
            Add a {noun}
          </Button>
        </div>
      </div>
    </fieldset>
  );
}
