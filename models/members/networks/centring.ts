// Pretrained vectors share a large common part, which tells words apart poorly and slows learning.
import type { WordVectors } from "../../text/word-vectors.js";

/** The root mean square of the network's inputs, so that one rate suits any file of vectors. */
export const INPUT_SIZE = 0.7;

/** The mean direction of the words, each counted as often as it is used. */
export function centreOf(words: readonly string[], vectors: WordVectors): number[] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const centre = new Array<number>(vectors.dimensions).fill(0);
  for (const [word, count] of counts) {
    resized(vectors.vectorOf(word)).forEach((value, dimension) => {
      centre[dimension]! += (value * count) / words.length;
    });
  }
  return centre;
}

export function centred(vector: Float32Array, centre: readonly number[]): Float32Array {
  return resized(resized(vector).map((value, dimension) => value - centre[dimension]!));
}

function resized(vector: Float32Array): Float32Array {
  const size = Math.sqrt(vector.reduce((total, value) => total + value ** 2, 0) / vector.length);
  return size > 0 ? vector.map((value) => (value * INPUT_SIZE) / size) : vector;
}
