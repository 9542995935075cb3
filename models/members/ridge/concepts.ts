/** Concepts are tokens, in their context, that recur among the marked answers. */
import type { Network } from "../../compute/onnx/network.js";
import { unpackRows } from "../../compute/onnx/quantise.js";
import { multiply, products } from "../../compute/wasm/matrix-product.js";
import type { Language } from "../../language/index.js";
import { sentencesOf } from "../../meaning/meaning.js";
import type { Batch } from "../../readings/batch.js";
import type { Reader, ReadingWatch } from "../../readings/read.js";
import type { Sentence } from "../../text/tokens.js";
import { addTo, unit } from "../../text/vector-arithmetic.js";

const MOST_SENTENCES = 24;
/** Bounds the search for concepts, which compares every two tokens. */
const MOST_CANDIDATES = 2_000;
const MOST_CONCEPTS = 400;
/** The cosine from which two tokens are one concept. */
const SAME_CONCEPT = 0.5;

/** A text's sentences, each with the states of its tokens. */
export type TokenStates = { sentence: Sentence; states: Float32Array[] }[];

/** A reading has the states' width, then each sentence's size in bytes, and then their packed rows. */
function tokenReader(encoder: Network, language: Language): Reader<string[]> {
  return {
    identity: `${encoder.identity} tokens`,
    inputOf(text) {
      const sentences = sentencesOf(text, language).slice(0, MOST_SENTENCES);
      if (sentences.length === 0) return null;
      return sentences.map(({ start, end }) => text.slice(start, end).replace(/\s+/g, " "));
    },
    async read(inputs) {
      const all = await encoder.read("tokens", inputs.flat());
      return inputs.map(({ length }) => {
        const own = all.splice(0, length);
        const sizes = Uint32Array.of(own[0]!.width, ...own.map(({ packed }) => packed.length));
        return Buffer.concat([new Uint8Array(sizes.buffer), ...own.map(({ packed }) => packed)]);
      });
    },
  };
}

export function rowsOf(values: Float32Array, width: number): Float32Array[] {
  return Array.from({ length: values.length / width }, (_, row) =>
    values.subarray(row * width, (row + 1) * width),
  );
}

/** Each text's states are unpacked when they are asked for, since a class's would fill the memory. */
export async function readTokens(
  encoder: Network,
  language: Language,
  batch: Batch,
  watch?: ReadingWatch,
): Promise<(() => TokenStates)[]> {
  const readings = await batch.read(tokenReader(encoder, language), watch);
  return readings.map((reading, index) => () => {
    const sentences = sentencesOf(batch.texts[index]!, language).slice(0, MOST_SENTENCES);
    const header = new DataView(reading.buffer, reading.byteOffset);
    let end = 4 * (sentences.length + 1);
    return sentences.map((sentence, at) => {
      const [width, start] = [header.getUint32(0, true), end];
      end += header.getUint32(4 * (at + 1), true);
      return { sentence, states: rowsOf(unpackRows(reading.subarray(start, end), width), width) };
    });
  });
}

/** A text's tokens as the rows of a matrix: unit vectors, less what all tokens share. */
export function directionsOf(text: TokenStates, centre: Float32Array): Float32Array {
  const states = text.flatMap((each) => each.states);
  const matrix = new Float32Array(states.length * centre.length);
  for (const [row, state] of states.entries()) {
    const centred = state.slice();
    addTo(centred, centre, -1);
    matrix.set(unit(centred), row * centre.length);
  }
  return matrix;
}

/** For each concept, the cosine of the text's nearest token, and that token's sentence. */
export function matchConcepts(text: TokenStates, centre: Float32Array, concepts: Float32Array) {
  const owners = text.flatMap(({ states }, sentence) => states.map(() => sentence));
  const columns = concepts.length / centre.length;
  const cosines = new Float32Array(columns);
  const sentences = new Int32Array(columns);
  if (owners.length === 0) return { cosines, sentences };
  const shape = { rows: owners.length, inner: centre.length, columns, transposeB: true };
  const all = multiply(directionsOf(text, centre), concepts, shape);
  for (const [row, sentence] of owners.entries()) {
    for (let column = 0; column < columns; column++) {
      if (all[row * columns + column]! <= cosines[column]!) continue;
      cosines[column] = all[row * columns + column]!;
      sentences[column] = sentence;
    }
  }
  return { cosines, sentences };
}

export interface Concept {
  direction: Float32Array;
  /** The text that the token came from, if it is a marked one. */
  owner: number | null;
}

/** One token for each concept that two texts or more have, the most widespread first. */
export function findConcepts(
  texts: readonly (() => TokenStates)[],
  order: readonly number[],
): { centre: Float32Array; concepts: Concept[] } {
  const sample = new Map<number, TokenStates>();
  const states: Float32Array[] = [];
  for (const owner of order) {
    if (states.length >= MOST_CANDIDATES) break;
    sample.set(owner, texts[owner]!());
    states.push(...sample.get(owner)!.flatMap((sentence) => sentence.states));
  }
  const centre = new Float32Array(states[0]?.length ?? 0);
  if (states.length === 0) return { centre, concepts: [] };
  for (const state of states) addTo(centre, state, 1 / states.length);

  const tokens = [...sample]
    .flatMap(([owner, text]) =>
      rowsOf(directionsOf(text, centre), centre.length).map((direction) => ({ direction, owner })),
    )
    .slice(0, MOST_CANDIDATES);
  const size = tokens.length;
  const matrix = new Float32Array(size * centre.length);
  tokens.forEach(({ direction }, row) => matrix.set(direction, row * centre.length));
  const cosines = products(matrix, size);
  const alike = tokens.map((_, row) => {
    const others: number[] = [];
    for (let other = 0; other < size; other++) {
      if (cosines[row * size + other]! > SAME_CONCEPT) others.push(other);
    }
    return { row, others, spread: new Set(others.map((other) => tokens[other]!.owner)).size };
  });

  const covered = new Set<number>();
  const concepts: Concept[] = [];
  for (const { row, others, spread } of alike.sort((a, b) => b.spread - a.spread)) {
    if (spread < 2 || covered.has(row) || concepts.length === MOST_CONCEPTS) continue;
    concepts.push(tokens[row]!);
    for (const other of others) covered.add(other);
  }
  return { centre, concepts };
}
