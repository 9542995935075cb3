import type { Answer } from "./answer.js";

/** Nothing but spaces and punctuation. A lone symbol, such as "≥", may be the answer. */
export function isBlank({ tokens }: Answer): boolean {
  return tokens.every(({ kind }) => kind === "punctuation");
}
