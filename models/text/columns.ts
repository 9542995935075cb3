import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

type Column = Uint8Array | Uint16Array | Uint32Array | Float32Array;

interface ColumnType<T> {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

/** A column is a typed array's bytes in a file of its own, so opening it parses nothing. */
export function readColumn<T extends Column>(folder: string, name: string, Type: ColumnType<T>): T {
  const bytes = readFileSync(join(folder, `${name}.bin`));
  return new Type(bytes.buffer, bytes.byteOffset, bytes.length / Type.BYTES_PER_ELEMENT);
}

export function writeColumn(folder: string, name: string, column: Column): void {
  writeFileSync(join(folder, `${name}.bin`), column);
}

/** Opens what `writeLists` wrote, and gives the list at an index. */
export function readLists(folder: string, name: string): (index: number) => Uint32Array {
  const starts = readColumn(folder, `${name}-starts`, Uint32Array);
  const items = readColumn(folder, name, Uint32Array);
  return (index) => items.subarray(starts[index], starts[index + 1]);
}

export function writeLists(folder: string, name: string, lists: readonly number[][]): void {
  writeColumn(folder, `${name}-starts`, runningTotals(lists.map((list) => list.length)));
  writeColumn(folder, name, Uint32Array.from(lists.flat()));
}

/** Where each of several pieces starts when they are joined, and then where the last one ends. */
export function runningTotals(lengths: readonly number[]): Uint32Array {
  const totals = new Uint32Array(lengths.length + 1);
  for (const [index, length] of lengths.entries()) totals[index + 1] = totals[index]! + length;
  return totals;
}
