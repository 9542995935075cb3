// A PDF has no struck-out text, fractions or roots, only lines drawn through, between and over glyphs.
import { fraction, root } from "../page/notation.js";
import { type Box, extentOf, holds, middleOf, widthOf } from "./geometry.js";
import type { Glyph } from "./glyphs.js";
import { bodyOf, lineText } from "./line-text.js";

const levelOf = ({ top, bottom }: Box) => (top + bottom) / 2;
const isWithin = (rule: Box, glyph: Glyph) =>
  middleOf(glyph) > rule.left && middleOf(glyph) < rule.right;

/** A struck glyph keeps its place, so that its line is still as long as it looks. */
export function withoutStruck(
  glyphs: Glyph[],
  rules: readonly Box[],
  marked: readonly Box[],
): Glyph[] {
  const struck = new Set(
    rules.flatMap((rule) => {
      const crossed = glyphs.filter((glyph) => {
        const height = (glyph.baseline - levelOf(rule)) / glyph.size;
        return height > 0.15 && height < 0.5 && isWithin(rule, glyph);
      });
      // A worksheet's own line, with an answer typed across it, runs on past the words.
      const [{ left, right }, slack] = [extentOf(crossed), 0.7 * (crossed[0]?.size ?? 0)];
      return left - rule.left < slack && rule.right - right < slack ? crossed : [];
    }),
  );
  const isMarked = (glyph: Glyph) =>
    marked.some((box) => holds(box, middleOf(glyph), glyph.baseline - glyph.size / 4));
  return glyphs.map((glyph) =>
    glyph.text !== " " && (struck.has(glyph) || isMarked(glyph)) ? { ...glyph, text: "" } : glyph,
  );
}

/** The shortest rules come first, so that a fraction can hold another. */
export function withFractionsAndRoots(glyphs: Glyph[], rules: readonly Box[]): Glyph[] {
  return rules
    .toSorted((a, b) => widthOf(a) - widthOf(b))
    .reduce((sofar, rule) => withRootAt(withFractionAt(sofar, rule), rule), glyphs);
}

function withFractionAt(glyphs: Glyph[], bar: Box): Glyph[] {
  const drop = (glyph: Glyph) => (glyph.baseline - levelOf(bar)) / glyph.size;
  const isPart = (glyph?: Glyph) => glyph && isWithin(bar, glyph) && Math.abs(drop(glyph)) < 1.6;
  const isBeside = (glyph?: Glyph) =>
    glyph && !isWithin(bar, glyph) && drop(glyph) > 0 && drop(glyph) < 0.5;
  const turn = glyphs.findIndex((glyph, index) => {
    const before = glyphs[index - 1];
    return before && isPart(before) && isPart(glyph) && drop(before) < 0.15 && drop(glyph) > 0.4;
  });
  if (turn < 0) return glyphs;
  let [start, end] = [turn, turn];
  while (isPart(glyphs[start - 1])) start--;
  while (isPart(glyphs[end])) end++;

  const [above, below] = [glyphs.slice(start, turn), glyphs.slice(turn, end)];
  const neighbour = [glyphs[start - 1], glyphs[end]].find(isBeside);
  if (!neighbour) return glyphs;
  const slack = 0.3 * neighbour.size;
  // LibreOffice sets a word flush left, where it centres anything else.
  const isAligned = (part: Glyph[]) =>
    Math.abs(middleOf(extentOf(part)) - middleOf(bar)) < slack ||
    Math.abs(extentOf(part).left - bar.left) < slack;
  const spare = widthOf(bar) - widthOf(extentOf([...above, ...below]));
  if (!isAligned(above) || !isAligned(below) || spare > 2 * slack) return glyphs;
  const text = fraction(lineText(above), lineText(below));
  const { baseline, size } = neighbour;
  return glyphs.toSpliced(start, end - start, {
    text,
    left: bar.left,
    right: bar.right,
    baseline,
    size,
    isWhole: true,
  });
}

function withRootAt(glyphs: Glyph[], bar: Box): Glyph[] {
  const isUnder = (glyph?: Glyph) => {
    const drop = glyph ? (glyph.baseline - levelOf(bar)) / glyph.size : 0;
    return glyph && isWithin(bar, glyph) && drop > 0 && drop < 2;
  };
  const start = glyphs.findIndex(
    ({ text, right, size }, index) =>
      text === "√" && Math.abs(right - bar.left) < size / 2 && isUnder(glyphs[index + 1]),
  );
  const sign = glyphs[start];
  if (!sign) return glyphs;
  let end = start + 1;
  // A denominator is under the bar too, but starts again from the left.
  const goesOn = () => (glyphs[end]?.left ?? 0) >= (glyphs[end - 1]?.left ?? 0);
  while (isUnder(glyphs[end]) && goesOn()) end++;
  const under = glyphs.slice(start + 1, end);
  const isDegree = (glyph?: Glyph) =>
    glyph &&
    glyph.size < 0.8 * sign.size &&
    holds(
      { ...bar, left: sign.left, right: bar.left, bottom: bar.top + sign.size },
      middleOf(glyph),
      glyph.baseline,
    );
  let first = start;
  while (isDegree(glyphs[first - 1])) first--;
  const text = root(lineText(under), lineText(glyphs.slice(first, start)));
  return glyphs.toSpliced(first, end - first, {
    ...sign,
    ...bodyOf(under),
    text,
    right: bar.right,
  });
}
