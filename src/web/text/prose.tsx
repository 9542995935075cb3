import "./prose.css";
import type { ReactNode } from "react";

/** Text that a person wrote, with its line breaks and in its own direction. */
export function Prose({ children }: { children: ReactNode }) {
  return (
    <p className="prose" dir="auto">
      {children}
    </p>
  );
}
