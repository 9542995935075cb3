import type { Script } from "../page/notation.js";
import { type Colour, SMALLEST_LEGIBLE_SIZE, standsOut } from "../page/visibility.js";

/** How a word processor shows a piece of text. */
export interface Look {
  isHidden?: boolean;
  isStruck?: boolean;
  isCapitals?: boolean;
  script?: Script;
  /** In points. */
  size?: number;
  font?: string;
  /** With none, the word processor picks one that can be seen. */
  colour?: Colour;
  /** With none, it is unknown, as inside a shape. */
  ground?: Colour;
}

export function isSeen({ isHidden, isStruck, size = Infinity, colour, ground }: Look): boolean {
  if (isHidden || isStruck || size < SMALLEST_LEGIBLE_SIZE) return false;
  return !colour || !ground || standsOut(colour, ground);
}
