/** Turns tokens' states into what a network trains on. They stay in 8 bits, since a class has so many. */
import { z } from "zod";
import { packedRows, packRows, unpackRows } from "../../compute/onnx/quantise.js";
import { NO_WORD, type EncodedText, type EncodedWord } from "../../compute/tensorflow/batch.js";
import { floats } from "../../schemas.js";
import { INPUT_SIZE } from "../networks/centring.js";
import type { TextStates } from "./states.js";

/** Of the states, which have a size of about 1. It keeps like answers from making small differences large. */
const LEAST_DEVIATION = 0.02;
const NONE = new Float32Array();

export const standardSchema = z.object({ means: floats, factors: floats });
export type Standard = z.infer<typeof standardSchema>;

/** A few dimensions of a transformer's states are many times the size of the others, and would drown them. */
export function fitStandard(texts: readonly TextStates[], width: number): Standard {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  const rows = texts.flatMap(({ packed }) => packedRows(packed, width));
  for (const { unit, vector } of rows) {
    for (let axis = 0; axis < width; axis++) {
      sums[axis]! += unit * vector[axis]!;
      squares[axis]! += (unit * vector[axis]!) ** 2;
    }
  }
  const count = Math.max(1, rows.length);
  const means = Float32Array.from(sums, (sum) => sum / count);
  const variances = means.map((mean, axis) => squares[axis]! / count - mean ** 2);
  const factors = variances.map(
    (each) => INPUT_SIZE / Math.sqrt(Math.max(LEAST_DEVIATION ** 2, each)),
  );
  return { means, factors };
}

function standardised(packed: Uint8Array, { means, factors }: Standard): Uint8Array {
  const width = means.length;
  const values = unpackRows(packed, width);
  for (let start = 0; start < values.length; start += width) {
    for (let axis = 0; axis < width; axis++) {
      values[start + axis] = (values[start + axis]! - means[axis]!) * factors[axis]!;
    }
  }
  return packRows(values, width);
}

export function encode(texts: readonly TextStates[], width: number, standard: Standard | null) {
  const lexicon: EncodedWord[] = [];
  lexicon[NO_WORD] = { vector: new Float32Array(width), pieces: [] };
  const encoded = texts.map(({ packed }): EncodedText => {
    const tokens = packedRows(standard ? standardised(packed, standard) : packed, width).map(
      (row) => lexicon.push({ ...row, pieces: [] }) - 1,
    );
    const words = Int32Array.from(tokens.length > 0 ? tokens : [NO_WORD]);
    return { words, sentenceLengths: [words.length], sentenceFeatures: NONE, textFeatures: NONE };
  });
  return { lexicon, texts: encoded };
}
