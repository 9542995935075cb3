import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { ApiError } from "./api/api-error.js";

export function mount(page: ReactNode): void {
  const root = document.getElementById("root");
  if (!root) throw new Error("The page has no #root element.");
  createRoot(root, {
    onCaughtError(error) {
      // The page has already shown the server's refusal. Anything else is a fault of ours.
      if (!(error instanceof ApiError)) console.error(error);
    },
  }).render(page);
}
