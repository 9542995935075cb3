import type { ReactNode } from "react";
import { Boundary } from "../ui/boundary.js";

interface Props {
  title: string;
  /** The plot's numbers in words, for those who cannot see it. */
  description: string;
  children: ReactNode;
}

export function Figure({ title, description, children }: Props) {
  return (
    <section className="stack tight">
      <h2>{title}</h2>
      <Boundary>
        <div role="img" aria-label={description}>
          {children}
        </div>
      </Boundary>
    </section>
  );
}
