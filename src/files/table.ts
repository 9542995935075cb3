import { checkFileSize, MAX_TABLE_BYTES } from "./limits.js";
import { readInOwnProcess, type ReadOptions } from "./reader-client.js";

export { MAX_TABLE_BYTES };

export interface TableRow {
  /** The row's number as a spreadsheet shows it, which counts titles and empty rows. */
  number: number;
  /** As written. A row of a text file may end before the last heading. */
  cells: string[];
}

export interface Table {
  headings: string[];
  rows: TableRow[];
}

/** Reads a CSV, TSV or xlsx file, leaving out the titles above its headings and its empty rows. */
export async function readTable(bytes: Uint8Array, options: ReadOptions = {}): Promise<Table> {
  checkFileSize(bytes.length, MAX_TABLE_BYTES);
  return readInOwnProcess({ kind: "table", bytes, encoding: options.encoding });
}
