import { hashWord } from "./hash.js";

/** A sum of one fixed direction for each character trigram, so that like spellings lie close. */
export function characterVector(word: string, dimensions: number): Float32Array {
  const vector = new Float32Array(dimensions);
  const padded = `<${word}>`;
  for (let start = 0; start + 3 <= padded.length; start++) {
    let state = hashWord(padded.slice(start, start + 3));
    for (let axis = 0; axis < dimensions; axis++) {
      state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1;
      vector[axis]! += state / 2 ** 31;
    }
  }
  return vector;
}
