import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { VectorEntry } from "./vector-store.js";

const MAX_DIMENSIONS = 4096;
/** No entry is longer, so a file of another kind is refused before much of it is read. */
const MAX_ENTRY_BYTES = 1 << 17;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const SEPARATOR = /[ \t]+/;
const FORMATS = "Give a word2vec file (binary or text) or a GloVe text file, in UTF-8.";

interface Layout {
  start: number;
  dimensions: number;
  isBinary: boolean;
  /** The number of entries that a word2vec header promises. GloVe has no header. */
  count?: number;
}

/** Streams a word2vec (binary or text), fastText `.vec` or GloVe file, which may be gzipped. */
export async function* readVectorFile(path: string): AsyncGenerator<VectorEntry> {
  let layout: Layout | undefined;
  let unread: Buffer = Buffer.alloc(0);
  let count = 0;
  for await (const chunk of readChunks(path)) {
    const isLast = chunk === undefined;
    unread = Buffer.concat([unread, chunk ?? Buffer.alloc(0)]);
    // Leaving the longest entry unread until the end means that none is ever cut in two.
    const end = isLast ? unread.length : unread.length - MAX_ENTRY_BYTES;
    if (end <= 0) continue;
    let position = layout ? 0 : (layout = readLayout(unread)).start;
    const readEntry = layout.isBinary ? binaryEntry : textEntry;
    while ((position = skipLineEnds(unread, position)) < end) {
      const { entry, next } = readEntry(unread, position, layout.dimensions, ++count);
      yield entry;
      position = next;
    }
    unread = unread.subarray(position);
  }
  if (count === 0) throw new Error(`it holds no vectors. ${FORMATS}`);
  if (count < (layout?.count ?? 0)) {
    throw new Error(`it is cut short: it holds ${count} of its ${layout?.count ?? 0} words.`);
  }
}

/** The file's bytes, and then `undefined`. */
async function* readChunks(path: string): AsyncGenerator<Buffer | undefined> {
  const chunkSize = 1 << 22;
  const file = createReadStream(path, { highWaterMark: chunkSize });
  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  yield* /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize }), () => undefined) : file;
  yield undefined;
}

function readLayout(bytes: Buffer): Layout {
  const start = skipLineEnds(bytes, bytes.toString("utf8", 0, 3) === "\ufeff" ? 3 : 0);
  const first = readFields(bytes, start);
  const isHeader = first.fields.length === 2 && first.fields.every((field) => /^\d+$/.test(field));
  const dimensions = isHeader ? Number(first.fields[1]) : first.fields.length - 1;
  if (dimensions < 2 || dimensions > MAX_DIMENSIONS || !(isHeader || isTextEntry(first.fields))) {
    throw new Error(`its first line is neither a header nor a word and its numbers. ${FORMATS}`);
  }
  if (!isHeader) return { start, dimensions, isBinary: false };
  const second = readFields(bytes, skipLineEnds(bytes, first.next));
  const isBinary = !isTextEntry(second.fields);
  return { start: first.next, dimensions, isBinary, count: Number(first.fields[0]) };
}

function isTextEntry([, ...numbers]: string[]): boolean {
  return (
    numbers.length > 1 && numbers.every((number) => /^[-+.,\deE]+$|^-?(nan|inf)$/i.test(number))
  );
}

function textEntry(bytes: Buffer, start: number, dimensions: number, number: number) {
  const { fields, next } = readFields(bytes, start);
  if (
    fields.length <= dimensions ||
    (!Number.isNaN(Number(fields.at(-dimensions - 1))) && fields.length > dimensions + 1)
  ) {
    throw new Error(`entry ${number} has ${fields.length - 1} numbers, not ${dimensions}.`);
  }
  // A few words in the largest GloVe file hold spaces.
  const word = fields.slice(0, -dimensions).join(" ");
  const read = () => checked(fields.slice(-dimensions).map(Number), number);
  return { entry: { word, read }, next };
}

function binaryEntry(bytes: Buffer, start: number, dimensions: number, number: number) {
  const numbersStart = bytes.indexOf(SPACE, start) + 1;
  const next = numbersStart + 4 * dimensions;
  if (numbersStart === 0 || next > bytes.length) {
    throw new Error(`it is cut short or damaged at entry ${number}.`);
  }
  const word = bytes.toString("utf8", start, numbersStart - 1);
  const copy = () => new Uint8Array(bytes.subarray(numbersStart, next)).buffer;
  return { entry: { word, read: () => checked(new Float32Array(copy()), number) }, next };
}

function checked<T extends number[] | Float32Array>(vector: T, number: number): T {
  if (vector.every(Number.isFinite)) return vector;
  throw new Error(`entry ${number} holds something that is not a number such as 0.25.`);
}

function readFields(bytes: Buffer, start: number): { fields: string[]; next: number } {
  const newline = bytes.indexOf(NEWLINE, start);
  const next = newline < 0 ? bytes.length : newline;
  return { fields: bytes.toString("utf8", start, next).trimEnd().split(SEPARATOR), next };
}

function skipLineEnds(bytes: Buffer, start: number): number {
  let position = start;
  while (position < bytes.length && " \t\r\n".includes(String.fromCharCode(bytes[position]!)))
    position++;
  return position;
}
