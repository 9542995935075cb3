import { sum, type RowMix } from "./row-mix.js";

/** The word with a vector of zeros, which stands for a dropped word, and for an empty text. */
export const NO_WORD = 0;

export interface EncodedWord {
  vector: Float32Array | Int8Array;
  /** What a level of an 8-bit vector stands for. Each token of a transformer has its own vector, so they are many. */
  unit?: number;
  /** Rows of the learned piece vectors. */
  pieces: number[];
}

/** A text has at least one sentence, and a sentence at least one word. */
export interface EncodedText {
  /** Indexes into the lexicon. */
  words: Int32Array;
  sentenceLengths: number[];
  /** One row for each sentence. */
  sentenceFeatures: Float32Array;
  textFeatures: Float32Array;
}

/** Where the words of a batch stand. Texts are laid end to end, so nothing is padded. */
export interface Layout {
  /** For each word, its row of the batch's vectors. */
  rows: Int32Array;
  sentenceLengths: number[];
  wordsPerText: number[];
  sentencesPerText: number[];
}

export interface Batch {
  layout: Layout;
  /** The pretrained vector of each distinct word. */
  vectors: Float32Array;
  /** From the piece vectors to the distinct words. */
  pieces: RowMix;
  sentenceFeatures: Float32Array;
  textFeatures: Float32Array;
}

/** Bounds a batch's memory. A longer text is a batch of its own. */
const MAX_BATCH_WORDS = 16_384;
/** Slows the tuning of the vectors, which would otherwise learn the training texts by heart. */
const PIECE_GAIN = 0.3;

export function makeBatch(lexicon: readonly EncodedWord[], texts: readonly EncodedText[]): Batch {
  const rowOfWord = new Int32Array(lexicon.length).fill(-1);
  const rows = new Int32Array(sum(texts.map((text) => text.words.length)));
  const words: EncodedWord[] = [];
  let position = 0;
  for (const text of texts) {
    for (const word of text.words) {
      if (rowOfWord[word] === -1) rowOfWord[word] = words.push(lexicon[word]!) - 1;
      rows[position++] = rowOfWord[word]!;
    }
  }
  return {
    layout: layoutOf(texts, rows),
    vectors: vectorsOf(words),
    pieces: pieceMix(words),
    sentenceFeatures: joined(texts.map((text) => text.sentenceFeatures)),
    textFeatures: joined(texts.map((text) => text.textFeatures)),
  };
}

export function layoutOf(texts: readonly EncodedText[], rows: Int32Array): Layout {
  return {
    rows,
    sentenceLengths: texts.flatMap((text) => text.sentenceLengths),
    wordsPerText: texts.map((text) => text.words.length),
    sentencesPerText: texts.map((text) => text.sentenceLengths.length),
  };
}

/** Cuts items, in their order, into groups of at most `size` that each fit in a batch. */
export function intoBatches<T>(
  items: readonly T[],
  size: number,
  wordsOf: (item: T) => number,
): T[][] {
  const groups: T[][] = [];
  let group: T[] = [];
  let words = 0;
  for (const item of items) {
    words += wordsOf(item);
    if (group.length === 0 || group.length === size || words > MAX_BATCH_WORDS) {
      group = [];
      groups.push(group);
      words = wordsOf(item);
    }
    group.push(item);
  }
  return groups;
}

export function joined(parts: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(sum(parts.map((part) => part.length)));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

function vectorsOf(words: readonly EncodedWord[]): Float32Array {
  const width = words[0]?.vector.length ?? 0;
  const vectors = new Float32Array(words.length * width);
  for (const [row, { vector, unit }] of words.entries()) {
    if (unit === undefined) vectors.set(vector, row * width);
    else scaleInto(vectors, row * width, vector, unit);
  }
  return vectors;
}

function scaleInto(
  whole: Float32Array,
  start: number,
  levels: ArrayLike<number>,
  unit: number,
): void {
  for (let at = 0; at < levels.length; at++) whole[start + at] = unit * levels[at]!;
}

function pieceMix(words: readonly EncodedWord[]): RowMix {
  const links = sum(words.map((word) => word.pieces.length));
  const from = new Int32Array(links);
  const to = new Int32Array(links);
  const weights = new Float32Array(links);
  let link = 0;
  words.forEach(({ pieces }, row) => {
    for (const piece of pieces) {
      from[link] = piece;
      to[link] = row;
      weights[link++] = PIECE_GAIN / Math.sqrt(pieces.length);
    }
  });
  return { from, to, weights, rows: words.length };
}
