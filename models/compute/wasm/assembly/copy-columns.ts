import { FLOAT } from "./lanes";

/** Copies a block of `rows` × `columns` from one matrix to another. Widths are the matrices' own. */
export function copyColumns(
  source: usize,
  sourceWidth: usize,
  rows: usize,
  columns: usize,
  target: usize,
  targetWidth: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    memory.copy(
      target + row * targetWidth * FLOAT,
      source + row * sourceWidth * FLOAT,
      columns * FLOAT,
    );
  }
}
