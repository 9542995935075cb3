import readWorkbook from "read-excel-file/node";
import { findHeader, isEmpty } from "./header.js";
import type { TableRow } from "./table.js";

/** The first sheet whose headings we know, else the first that holds anything. */
export async function parseWorkbook(bytes: Buffer): Promise<TableRow[]> {
  const sheets = (await readWorkbook(bytes, { trim: false })).map(({ data }) =>
    data
      .map((cells, index) => ({ number: index + 1, cells: cells.map(cellText) }))
      .filter((row) => !isEmpty(row)),
  );
  return (
    sheets.find((rows) => findHeader(rows)?.recognised) ??
    sheets.find((rows) => rows.length > 0) ??
    []
  );
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  // Spreadsheets show 15 digits, which hides the rounding of sums such as 0.1 + 0.2.
  if (typeof cell === "number") return String(Number(cell.toPrecision(15)));
  return typeof cell === "string" || typeof cell === "boolean" ? String(cell) : "";
}
