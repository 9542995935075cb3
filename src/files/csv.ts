import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | Date | null;
export type Rows = readonly (readonly Cell[])[];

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
