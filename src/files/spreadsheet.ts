import writeWorkbook, { type Cell as WorkbookCell } from "write-excel-file/node";
import { type Cell, csvLines, type Rows } from "./csv.js";

export type { Cell };
export type SpreadsheetFormat = "csv" | "xlsx";

export const SPREADSHEET_MEDIA_TYPES: Record<SpreadsheetFormat, string> = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** Excel calls a workbook damaged if one cell is longer. */
const LONGEST_CELL = 32_767;
const CUT_NOTICE = " [cut here: the CSV export has the whole text]";

/** A file for Excel and its kin, in which no text is ever run as a formula. */
export async function writeSpreadsheet(
  format: SpreadsheetFormat,
  headings: readonly string[],
  rows: Rows,
): Promise<Uint8Array> {
  // Without a byte-order mark, Excel reads CSV in the computer's legacy encoding.
  if (format === "csv") return Buffer.from(`\ufeff${csvLines([headings, ...rows], "\r\n")}`);

  const header = headings.map((value) => ({ value, fontWeight: "bold" as const }));
  const body = rows.map((cells) => cells.map(workbookCell));
  return writeWorkbook([header, ...body], { stickyRowsCount: 1 }).toBuffer();
}

function workbookCell(value: Cell): WorkbookCell {
  if (value instanceof Date) return { value, format: "yyyy-mm-dd hh:mm:ss" };
  if (typeof value !== "string") return value;
  const fitted =
    value.length > LONGEST_CELL
      ? value.slice(0, LONGEST_CELL - CUT_NOTICE.length) + CUT_NOTICE
      : value;
  // The text format keeps "=1+1" as text even after the cell is edited.
  return { value: fitted, type: String, format: "@" };
}
