// Most files paint their text in the order that it is read. This mends the places where one does not.
import { overlapAcross } from "./geometry.js";
import type { Glyph } from "./glyphs.js";
import { areLevel, cellsOf, type Line, lineOf } from "./lines.js";

/** In sizes of the font. Double spacing is within it. */
export const WIDEST_LEADING = 2.8;
const FEWEST_COLUMN_LINES = 3;

/** `typed` is what forms and annotations add to the page. */
export function inReadingOrder(lines: readonly Line[], typed: readonly Glyph[]): Line[] {
  const placed: Line[] = [];
  const painted = withColumnsApart(lines);
  for (const [index, line] of painted.entries()) {
    const [before, after] = [painted[index - 1], painted[index + 1]];
    const goesOn = after && isJustUnder(after, line) && /^\p{Ll}/u.test(after.text);
    // A form's labels are often smaller than their prompt, and stand above its baseline.
    const isLabel = (host: Line) =>
      !host.text.endsWith("=") && areLevel(host, { ...line, size: 0 });
    const answersPrompt = (host: Line) =>
      host.right < line.left &&
      /[:?=]$/.test(host.text) &&
      !goesOn &&
      (isClose(host, line) || isLabel(host));
    const fillsBlank = (host: Line) => isClose(host, line) && overlapAcross(host, line);
    if (mergeInto(placed, line, (host) => fillsBlank(host) || answersPrompt(host))) continue;

    const earlier = before && isJustUnder(line, before) ? placed.indexOf(before) : -1;
    const next = placed[earlier + 1];
    const skipsLine = next && next.baseline < line.baseline && overlapAcross(next, line);
    const opening = goesOn ? [line, after] : [line];
    const startsColumn = placed.some((other) =>
      opening.some(({ baseline, size }) => Math.abs(other.baseline - baseline) < size),
    );
    if (earlier >= 0 && !skipsLine) placed.splice(earlier + 1, 0, line);
    else
      placed.splice(startsColumn ? firstUnder(placed, line) : placeByHeight(placed, line), 0, line);
  }
  for (const line of typed.map((glyph) => lineOf([glyph]))) {
    if (!mergeInto(placed, line, (host) => isClose(host, line)))
      placed.splice(placeByHeight(placed, line), 0, line);
  }
  return placed;
}

function isJustUnder(line: Line, above: Line): boolean {
  const drop = line.baseline - above.baseline;
  return drop > 0 && drop < WIDEST_LEADING * line.size && overlapAcross(line, above);
}

function isClose(host: Line, line: Line): boolean {
  return areLevel(host, { ...line, size: 0 }) && areLevel({ ...host, size: 0 }, line);
}

/** Adds a line to the nearest that accepts it, as an answer fills a blank. */
function mergeInto(placed: Line[], line: Line, accepts: (host: Line) => boolean): boolean {
  const distance = (host: Line) => Math.max(0, host.left - line.right, line.left - host.right);
  const [host] = placed.filter(accepts).sort((a, b) => distance(a) - distance(b));
  // Some programs make text bold or shadowed by painting it twice.
  const isRepeat = host?.text === line.text && Math.abs(host.left - line.left) < line.size / 4;
  if (host && !isRepeat) {
    // A label is no superscript, however small and high it is.
    const lift = isClose(host, line) ? 0 : host.baseline - line.baseline;
    const level = line.glyphs.map((glyph) => ({ ...glyph, baseline: glyph.baseline + lift }));
    placed[placed.indexOf(host)] = lineOf([...host.glyphs, ...level]);
  }
  return host !== undefined;
}

function firstUnder(placed: readonly Line[], line: Line): number {
  const index = placed.findIndex(
    (other) => other.baseline > line.baseline && overlapAcross(other, line),
  );
  return index < 0 ? placed.length : index;
}

function placeByHeight(placed: readonly Line[], line: Line): number {
  return (
    placed
      .slice(0, firstUnder(placed, line))
      .findLastIndex((other) => other.baseline <= line.baseline) + 1
  );
}

/** Where prose in columns is painted row by row, each column's lines are put together. */
function withColumnsApart(lines: readonly Line[]): Line[] {
  const rows = lines.map(cellsOf);
  const result: Line[] = [];
  for (let start = 0; start < rows.length;) {
    const columns = columnsFrom(rows, start);
    const height = Math.max(...columns.map(({ length }) => length));
    const isProse = columns.length > 1 && columns.every(runsOn);
    result.push(...(isProse ? columns.flat() : lines.slice(start, start + 1)));
    start += isProse ? height : 1;
  }
  return result;
}

/** The cells under each of a row's, for as long as the rows keep to those columns. */
function columnsFrom(rows: readonly Line[][], start: number): Line[][] {
  const columns = (rows[start] ?? []).map((cell) => [cell]);
  if (columns.length < 2) return columns;
  for (const cells of rows.slice(start + 1)) {
    const homes = cells.map((cell) =>
      columns.filter((column) => column.some((each) => overlapAcross(each, cell))),
    );
    const fits = cells.every((cell, index) => {
      const [home, other] = homes[index] ?? [];
      const above = home?.at(-1);
      return above && !other && isJustUnder(cell, above);
    });
    if (!fits) break;
    cells.forEach((cell, index) => homes[index]?.[0]?.push(cell));
  }
  return columns;
}

function runsOn(column: readonly Line[]): boolean {
  const continued = column.filter(
    ({ text }) => /^\p{Ll}/u.test(text) && text.split(" ").length > 3,
  );
  return column.length >= FEWEST_COLUMN_LINES && continued.length >= column.length / 2;
}
