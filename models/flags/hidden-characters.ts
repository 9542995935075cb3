import { hasHiddenCharacters } from "../text/normalize.js";
import type { Answer } from "./answer.js";

/** Without the joiners, which Persian, Indic scripts and emoji need. */
const ZERO_WIDTH_SPACE = /[\u200b\u2060-\u2064\u3164\ufeff]/g;
/** Pasting from a web page brings a few along. */
const HONEST_ZERO_WIDTH_SPACES = 4;

/** Look-alike or invisible characters, which make a text read one way and compare another. */
export function hidesCharacters({ text }: Answer): boolean {
  const spaces = text.match(ZERO_WIDTH_SPACE)?.length ?? 0;
  return spaces > HONEST_ZERO_WIDTH_SPACES || hasHiddenCharacters(text);
}
