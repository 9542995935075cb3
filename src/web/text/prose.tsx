import "./prose.css";
import type { ReactNode } from "react";

/** Text that a person wrote, with its line breaks and in its own direction. */
export function Prose({ lang, children }: { lang?: string; children: ReactNode }) {
  return (
    <p className="prose" dir="auto" lang={lang}>
      {children}
    </p>
  );
}
