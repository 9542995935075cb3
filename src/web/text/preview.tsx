import "./preview.css";
import type { ReactNode } from "react";

/** How the text in the field above will look. It is no landmark, since a form may have dozens. */
export function Preview({ children }: { children: ReactNode }) {
  return (
    <div className="preview" role="group" aria-label="Preview">
      <p className="eyebrow" aria-hidden>
        Preview
      </p>
      {children}
    </div>
  );
}
