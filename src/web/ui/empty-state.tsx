import type { ReactNode } from "react";

export function EmptyState({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="panel stack tight">
      <h2>{title}</h2>
      <div className="stack muted measure">{children}</div>
    </div>
  );
}
