import { isPlaceholder } from "../text/placeholder.js";
import type { Answer } from "./answer.js";

/** Nothing but spaces and punctuation, or a placeholder. A lone symbol, such as "≥", may be the answer. */
export function isBlank({ text, tokens }: Answer): boolean {
  return isPlaceholder(text) || tokens.every(({ kind }) => kind === "punctuation");
}
