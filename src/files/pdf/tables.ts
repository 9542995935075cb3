import { overlapAcross } from "./geometry.js";
import { cellsOf, type Line } from "./lines.js";
import { readsOn } from "./passages.js";
import { hasRightToLeft } from "./right-to-left.js";

const LIST_LABEL = /^(\P{L}|\(?\w{1,3}[.)])$/u;

/** Whether a line goes on with the text of the last cell in the row above it. */
export function wrapsLastCell(row: Line, below: Line): boolean {
  const cell = cellsOf(row).at(-1) ?? row;
  return Math.abs(cell.left - below.left) < 1 && readsOn(cell, below);
}

/** The text of each line that is a table's row, with tabs: its gaps lie over or under another's. */
export function rowsAmong(lines: readonly Line[]): Map<Line, string> {
  const rows = lines.map(cellsOf);
  const gaps = rows.map((cells) =>
    cells.flatMap((cell, index) => {
      const next = cells[index + 1];
      const isLabel = index === 0 && LIST_LABEL.test(cell.text) && !/^\d$/.test(cell.text);
      return next && !isLabel ? [{ left: cell.right, right: next.left }] : [];
    }),
  );
  const linesUp = (index: number, other: number) => {
    const [own = [], theirs = []] = [gaps[index], gaps[other]];
    const isShared = own.every((gap) => theirs.some((each) => overlapAcross(gap, each)));
    // Justified prose stretches every one of its spaces.
    const cells = rows[index] ?? [];
    const [line, beside] = [lines[index], lines[other]];
    const isFlush = Math.abs((line?.right ?? 0) - (beside?.right ?? 0)) < 1;
    const isWords = cells.slice(1).every(({ text }) => /^\p{Ll}\S*$/u.test(text));
    const isProse = isWords && (isFlush || cells.length > 3);
    return own.length > 0 && isShared && !isProse;
  };
  return new Map(
    lines.flatMap((line, index) => {
      if (!linesUp(index, index - 1) && !linesUp(index, index + 1)) return [];
      const texts = (rows[index] ?? []).map(({ text }) => text);
      return [[line, (texts.every(hasRightToLeft) ? texts.reverse() : texts).join("\t")] as const];
    }),
  );
}
