import { suggestColumns } from "./columns.js";
import { roleOf } from "./headings.js";
import type { TableRow } from "./table.js";

/** Titles, notes and headings are all within this many filled rows of the top. */
const ROWS_SEARCHED = 30;

export interface Header {
  row: TableRow;
  /** How many of the text, score and id columns its headings name. */
  recognised: number;
}

export function isEmpty(row: TableRow): boolean {
  return filledCount(row) === 0;
}

/** The row that names the most columns we know, else the first that is wider than a title. */
export function findHeader(rows: readonly TableRow[]): Header | undefined {
  const top = rows.filter((row) => !isEmpty(row)).slice(0, ROWS_SEARCHED);
  const widths = top.map(filledCount).sort((a, b) => a - b);
  const usualWidth = widths[Math.floor(widths.length / 2)] ?? 0;
  const firstWide = top.find((row) => filledCount(row) > usualWidth / 2);

  const [best] = top
    .map((row) => ({ row, recognised: recognisedCount(row) }))
    // One familiar word may as well be a title ("Answers") or a value ("essay").
    .filter(({ row, recognised }) => recognised > 1 || (recognised === 1 && row === firstWide))
    .sort((a, b) => b.recognised - a.recognised);
  return best ?? (firstWide && { row: firstWide, recognised: 0 });
}

function filledCount({ cells }: TableRow): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}

function recognisedCount({ cells }: TableRow): number {
  const roles = new Set(cells.flatMap((cell) => roleOf(cell) ?? []));
  if (suggestColumns({ headings: cells }).length > 0) roles.add("text");
  return roles.size;
}
