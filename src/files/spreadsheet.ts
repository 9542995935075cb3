import { stringify } from "csv-stringify/sync";
import writeWorkbook, { type Cell as WorkbookCell } from "write-excel-file/node";

export type SpreadsheetFormat = "csv" | "xlsx";
export type Cell = string | number | boolean | Date | null;
type Rows = readonly (readonly Cell[])[];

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

/** Text that begins like a formula gets a leading apostrophe, as OWASP advises. */
export function csvLines(rows: Rows, lineEnd: string): string {
  return stringify([...rows], {
    record_delimiter: lineEnd,
    // Where Excel splits on semicolons or tabs, unquoted text could start a new cell with "=".
    quoted_match: /[\r\n;\t]/,
    cast: {
      string: (text) => (/^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text),
      boolean: String,
      date: (date) => date.toISOString(),
    },
  });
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
