// What an equation stacks with no rule between: the limits of a sum, and the rows of a matrix.
import { matrix, scripted } from "../page/notation.js";
import { type Box, extentOf, overlapAcross } from "./geometry.js";
import type { Glyph } from "./glyphs.js";
import { lineText } from "./line-text.js";

const BIG_SIGN = /^[∑∏∫∬∭∮⋂⋃]$/;
const OPENING = /^[([{|]$/;
const CLOSING = /^[)\]}|]$/;
/** A table's cell may be centred beside its neighbour too, but it holds words. */
const WORDS = /\p{L}{3} \p{L}{3}|\p{L}{5}/u;
/** In glyphs. */
const LONGEST_PART = 200;
/** These are shares of the font's size. */
const LARGEST_LIMIT = 0.85;
const NARROWEST_COLUMN_GAP = 0.6;

/** One glyph in place of those from `start` to before `end`. */
interface Rebuilt {
  start: number;
  end: number;
  text: string;
  /** The glyph whose line it joins. */
  beside: Glyph;
}

export const withLimits = (glyphs: Glyph[]) => rebuilt(glyphs, limitsAt);
export const withMatrices = (glyphs: Glyph[], rules: readonly Box[]) =>
  rebuilt(glyphs, (all, index) => matrixAfter(all, index, rules));

function rebuilt(glyphs: Glyph[], find: (glyphs: Glyph[], index: number) => Rebuilt | undefined) {
  const result = [...glyphs];
  for (let index = 0; index < result.length; index++) {
    const found = find(result, index);
    if (!found) continue;
    const { start, end, text, beside } = found;
    const { baseline, size } = beside;
    const across = extentOf(result.slice(start, end));
    result.splice(start, end - start, { text, ...across, baseline, size, isWhole: true });
    index = start;
  }
  return result;
}

/** LibreOffice paints both limits after their sign, and TeX the upper one before it. */
function limitsAt(glyphs: Glyph[], index: number): Rebuilt | undefined {
  const first = glyphs[index];
  if (!first || !(first.text === "l" || BIG_SIGN.test(first.text))) return undefined;
  const sign = glyphs.slice(index, index + (first.text === "l" ? 3 : 1));
  const name = sign.map(({ text }) => text).join("");
  if (first.text === "l" && name !== "lim") return undefined;

  const across = extentOf(sign);
  const following = glyphs.slice(index + sign.length, index + LONGEST_PART);
  // A large sign says nothing of its line's size or baseline, and what it applies to does.
  const smallest = following[0]?.size ?? 0;
  const count = following.findIndex(({ size }) => size * LARGEST_LIMIT > smallest);
  const beside = following[count];
  if (!beside || Math.abs(beside.baseline - first.baseline) > 2 * beside.size) return undefined;
  const isAbove = ({ baseline }: Glyph) => baseline < beside.baseline - 0.2 * beside.size;
  const isOver = (glyph?: Glyph) =>
    glyph &&
    glyph.size < LARGEST_LIMIT * beside.size &&
    glyph.baseline < beside.baseline - 0.8 * beside.size &&
    glyph.baseline > beside.baseline - 2 * beside.size &&
    glyph.right > across.left - beside.size &&
    glyph.left < across.right + beside.size;
  let start = index;
  while (isOver(glyphs[start - 1])) start--;
  const limits = [...glyphs.slice(start, index), ...following.slice(0, count)];
  const lower = lineText(limits.filter((glyph) => !isAbove(glyph))).replaceAll(" ", "");
  const upper = lineText(limits.filter(isAbove)).replaceAll(" ", "");
  const text = name + scripted(lower, "lowered") + scripted(upper, "raised");
  return { start, end: index + sign.length + count, text, beside };
}

/** Rows that begin just right of a glyph, the first above its line and the last below, with no rule between. */
function matrixAfter(glyphs: Glyph[], index: number, rules: readonly Box[]): Rebuilt | undefined {
  const [before, first] = [glyphs[index], glyphs[index + 1]];
  // TeX's large signs have no text, and are painted from their tops.
  if (!before || !first?.text || before.isWhole) return undefined;
  const { size } = first;
  const rise = (before.baseline - first.baseline) / size;
  const gap = (first.left - before.right) / size;
  const isScript = size < LARGEST_LIMIT * before.size && !OPENING.test(before.text);
  if (rise < 0.3 || rise > 4 || Math.abs(gap) > 1 || isScript) return undefined;

  const rows = rowsOf(glyphs.slice(index + 1, index + LONGEST_PART), before.right - size / 2);
  const lowest = rows.at(-1)?.[0]?.baseline ?? 0;
  const cells = rows.map((row) => columnsOf(row).map(lineText));
  const isCentred = lowest > before.baseline + 0.15 * size && lowest < before.baseline + 4 * size;
  const areTerms = cells.flat().every((cell) => cell !== "" && !WORDS.test(cell));
  const across = extentOf(rows.flat());
  const isDivided = rules.some(
    (rule) =>
      overlapAcross(rule, across) && rule.top > first.baseline && rule.top < lowest - size / 2,
  );
  if (rows.length < 2 || !isCentred || !areTerms || isDivided) return undefined;

  // A tall bracket is painted off its line, so it goes with the rows.
  const afterRows = index + 1 + rows.flat().length;
  const opening = OPENING.test(before.text) ? before.text : "";
  const next = glyphs[afterRows]?.text ?? "";
  const closing = opening && CLOSING.test(next) ? next : "";
  const earlier = glyphs[index - 1];
  const isBetween = earlier && earlier.baseline > first.baseline && earlier.baseline < lowest;
  return {
    start: opening ? index : index + 1,
    end: afterRows + closing.length,
    text: opening + matrix(cells) + closing,
    beside: opening && isBetween ? earlier : { ...before, size },
  };
}

function rowsOf(glyphs: Glyph[], edge: number): Glyph[][] {
  const rows: Glyph[][] = [];
  for (const glyph of glyphs) {
    const row = rows.at(-1) ?? [];
    const [head = glyph] = row;
    const drop = (glyph.baseline - head.baseline) / head.size;
    const isScript = glyph.size < LARGEST_LIMIT * head.size && Math.abs(drop) < 0.6;
    if (glyph.left < edge) break;
    if (row.length > 0 && (Math.abs(drop) < 0.1 || isScript)) row.push(glyph);
    else if (row.length === 0) rows.push([glyph]);
    else if (drop > 0.8 && drop < 2 && overlapAcross({ ...extentOf(row), left: edge }, glyph))
      rows.push([glyph]);
    else break;
  }
  return rows;
}

function columnsOf(row: Glyph[]): Glyph[][] {
  const columns: Glyph[][] = [];
  for (const [index, glyph] of row.entries()) {
    const gap = glyph.left - (row[index - 1]?.right ?? -Infinity);
    if (gap > NARROWEST_COLUMN_GAP * glyph.size) columns.push([]);
    columns.at(-1)?.push(glyph);
  }
  return columns;
}
