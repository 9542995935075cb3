// Undoes the page's line wrapping, so that an essay is scored the same uploaded as typed.
import { codeAmong } from "./code.js";
import { hyphenMender } from "./hyphens.js";
import type { Line } from "./lines.js";
import { endsSentence, type PlacedLine, placeLines, readsOn, UNSPACED } from "./passages.js";
import type { PageLines } from "./running-heads.js";
import { rowsAmong, wrapsLastCell } from "./tables.js";

type Joint = "wrap" | "\n" | "\n\n";

const BULLET = /^[•◦▪■●○‣⁃☐-☒✓-✘➢]/;
const LIST_LABEL = /^(\(?(\d{1,2}(\.\d{1,2})*|[a-z]|[ivx]{1,4})[.)]|[-–*·]) /i;
/** In sizes of the font. */
const SMALLEST_INDENT = 0.8;
const DEEPEST_INDENT = 6;

export function joinLines(pages: readonly PageLines[]): string {
  const placed = placeLines(pages);
  const lines = placed.map(({ line }) => line);
  const rows = rowsAmong(lines);
  const laidOut = new Map([...rows, ...codeAmong(lines)]);
  const mendHyphen = hyphenMender(lines.map(({ text }) => text));
  const parts: string[] = [];
  let isInList = false;
  for (const [index, below] of placed.entries()) {
    const above = placed[index - 1];
    const { line } = below;
    let joint: Joint = above ? jointBetween(above, below, isInList) : "\n\n";
    if (above && (laidOut.has(above.line) || laidOut.has(line))) {
      const isInCell =
        rows.has(above.line) && !laidOut.has(line) && wrapsLastCell(above.line, line);
      if (below.follows === "gap") joint = "\n\n";
      else joint = isInCell ? "wrap" : "\n";
    }
    if (joint !== "wrap") isInList = startsItem(line);

    const before = above?.line.text ?? "";
    if (joint !== "wrap") parts.push(joint);
    else if (/\S[-‐]$/.test(before)) {
      const hyphenated = before.slice(0, -1);
      parts.push((parts.pop() ?? "").slice(0, -1), mendHyphen(`${hyphenated}-`, line.text));
    } else if (needsSpace(before, line.text)) parts.push(" ");
    parts.push(laidOut.get(line) ?? line.text);
  }
  return parts.join("");
}

function startsItem({ text }: Line): boolean {
  return BULLET.test(text) || LIST_LABEL.test(text);
}

function jointBetween(above: PlacedLine, below: PlacedLine, isInList: boolean): Joint {
  const apart = below.follows === "closely" ? "\n" : "\n\n";
  const [upper, lower] = [above.line, below.line];
  const isTyped = [upper, lower].some(({ glyphs }) => glyphs.every(({ isWhole }) => isWhole));
  if (below.follows === "gap" || isTyped) return apart;
  const goesOn = above.isFull && readsOn(upper, lower);
  if (!goesOn && Math.abs(upper.size - lower.size) > 0.12 * upper.size) return "\n\n";

  // A title in the middle, or a name on the right, may reach the margin with no wrapping.
  if (!goesOn && above.indent > below.indent + DEEPEST_INDENT) return "\n\n";

  const mayEnd = !above.isFull || endsSentence(upper);
  // A sentence that wraps before "12." or "J. Smith" starts no list.
  if (BULLET.test(lower.text) || (startsItem(lower) && (mayEnd || isInList))) return apart;
  const isIndented = below.indent > SMALLEST_INDENT && !isInList;
  const stepsIn = below.indent > above.indent + SMALLEST_INDENT;
  if (isIndented && (stepsIn ? mayEnd : !above.isFull && endsSentence(upper))) return "\n\n";
  return above.isFull ? "wrap" : apart;
}

function needsSpace(above: string, below: string): boolean {
  if (/\S[—–/]$/.test(above)) return false;
  return !(UNSPACED.test(above.slice(-1)) && UNSPACED.test(below.charAt(0)));
}
