/** Likeness in the concepts that two answers touch, and in how much of each key point's wording they have. */
import { z } from "zod";
import { fromInputs, type Estimator } from "../../blend/estimator.js";
import type { Network } from "../../compute/onnx/network.js";
import { packRows, unpackRows } from "../../compute/onnx/quantise.js";
import { products } from "../../compute/wasm/matrix-product.js";
import { mean, standardDeviation } from "../../features/statistics.js";
import type { Language } from "../../language/index.js";
import { creditWords } from "../../meaning/meaning.js";
import { floats, integers } from "../../schemas.js";
import { addTo, dot } from "../../text/vector-arithmetic.js";
import { directionsOf, findConcepts, matchConcepts, readTokens, rowsOf } from "./concepts.js";
import type { Concept, TokenStates } from "./concepts.js";
import { stack, type Kernel } from "./kernel.js";
import { WeightedSum } from "./weighted-sum.js";

/** Beside the concepts one by one, which weigh 1: how many an answer touches, and all the key points. */
const COVERAGE = 0.12;
const KEY_POINTS = 0.4;
const MOST_TOKENS_IN_POINTS = 200;

const savedSchema = z.object({
  centre: floats,
  /** Packed rows, four bytes to a number. */
  concepts: integers,
  weights: floats,
  baseline: z.number(),
});
type Saved = z.infer<typeof savedSchema>;

const conceptsOf = ({ concepts, centre }: Pick<Saved, "concepts" | "centre">) =>
  unpackRows(
    new Uint8Array(concepts.buffer, concepts.byteOffset, concepts.byteLength),
    centre.length,
  );

/** `order` says which texts to search for concepts first. Null if there are none. */
export function conceptKernel(
  texts: readonly (() => TokenStates)[],
  order: readonly number[],
  points: readonly TokenStates[],
  encoder: Network,
  language: Language,
): Kernel | null {
  const { centre, concepts: found } = findConcepts(texts, order);
  if (found.length === 0) return null;
  const all: Concept[] = [...found];
  const groups = [{ columns: [...found.keys()], weight: COVERAGE }];
  for (const point of points) {
    const directions = rowsOf(directionsOf(point, centre), centre.length).slice(
      0,
      Math.ceil(MOST_TOKENS_IN_POINTS / points.length),
    );
    const columns = directions.map((direction) => all.push({ direction, owner: null }) - 1);
    groups.push({ columns, weight: KEY_POINTS / points.length });
  }
  const directions = all.map(({ direction }) => direction);
  const concepts = new Uint32Array(
    packRows(stack(directions, [...all.keys()]), centre.length).buffer,
  );

  const unpacked = conceptsOf({ concepts, centre });
  const rows = texts.map((text) => matchConcepts(text(), centre, unpacked).cosines);
  // A token matches itself as no new answer's will, which would flatter the fit.
  for (const [column, { owner }] of all.entries()) {
    if (owner === null) continue;
    rows[owner]![column] = Math.max(...rows.map((row, at) => (at === owner ? 0 : row[column]!)));
  }
  const means = new Float32Array(all.length);
  for (const row of rows) addTo(means, row, 1 / rows.length);
  for (const row of rows) addTo(row, means, -1);

  const single = Math.sqrt(mean(rows.map((row) => dot(row, row)))) || 1;
  const pools = groups.map(({ columns, weight }) => {
    const pool = new Float32Array(all.length);
    for (const column of columns) pool[column] = 1;
    const spread = standardDeviation(rows.map((row) => dot(row, pool)));
    // Answers that hardly differ must not have their differences made large.
    return pool.map(
      (value) => (value * Math.sqrt(weight)) / Math.max(spread, 0.02 * columns.length, 1e-6),
    );
  });
  const vectors = rows.map((row) =>
    Float32Array.of(...row.map((value) => value / single), ...pools.map((pool) => dot(row, pool))),
  );

  return {
    matrix: (chosen) => products(stack(vectors, chosen), chosen.length),
    condense(coefficients) {
      const sum = new Float32Array(all.length + pools.length);
      vectors.forEach((vector, row) => addTo(sum, vector, coefficients[row]!));
      const weights = sum.slice(0, all.length).map((value) => value / single);
      pools.forEach((pool, at) => addTo(weights, pool, sum[all.length + at]!));
      const saved = { centre, concepts, weights, baseline: -dot(weights, means) };
      return WeightedSum.single("concepts", saved, conceptEstimator(saved, encoder, language));
    },
  };
}

export function loadConcepts(settings: unknown, encoder: Network, language: Language): Estimator {
  return conceptEstimator(savedSchema.parse(settings), encoder, language);
}

function conceptEstimator(saved: Saved, encoder: Network, language: Language): Estimator {
  const { centre, weights, baseline } = saved;
  const concepts = conceptsOf(saved);
  const credits = (text: TokenStates) => {
    const { cosines, sentences } = matchConcepts(text, centre, concepts);
    const bySentence = text.map(() => 0);
    if (text.length === 0) return bySentence;
    cosines.forEach(
      (cosine, column) => (bySentence[sentences[column]!]! += weights[column]! * cosine),
    );
    return bySentence;
  };
  return fromInputs((batch) => readTokens(encoder, language, batch), {
    predict: (read) => credits(read()).reduce((sum, credit) => sum + credit, baseline),
    explain(read) {
      const text = read();
      const spans = credits(text).flatMap((credit, at) =>
        creditWords(text[at]!.sentence, credit, language),
      );
      return { baseline, spans, features: [] };
    },
  });
}
