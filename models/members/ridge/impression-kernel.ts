/** Likeness in the impression that two texts make on the reader. */
import { z } from "zod";
import { fromInputs, type Estimator } from "../../blend/estimator.js";
import type { Network } from "../../compute/onnx/network.js";
import { products } from "../../compute/wasm/matrix-product.js";
import { impressionReader } from "../../meaning/impression.js";
import type { Batch } from "../../readings/batch.js";
import { floatsOf, type ReadingWatch } from "../../readings/read.js";
import { floats } from "../../schemas.js";
import { addTo, dot } from "../../text/vector-arithmetic.js";
import { stack, type Kernel } from "./kernel.js";
import { WeightedSum } from "./weighted-sum.js";

const NAME = "The reader's impression";
/** Of the states, which have a size of about 1. It keeps a few like answers from making small differences large. */
const LEAST_DEVIATION = 0.02;

const savedSchema = z.object({ direction: floats, baseline: z.number() });

export async function readImpressions(reader: Network, batch: Batch, watch?: ReadingWatch) {
  return (await batch.read(impressionReader(reader), watch)).map(floatsOf);
}

export function impressionKernel(states: readonly Float32Array[], reader: Network): Kernel {
  // A blank answer has no state, and counts as a usual one.
  const given = states.filter(({ length }) => length > 0);
  const width = given[0]?.length ?? 0;
  const centre = new Float32Array(width);
  for (const state of given) addTo(centre, state, 1 / given.length);
  const scales = centre.map((mean, axis) => {
    const variance =
      given.reduce((sum, state) => sum + (state[axis]! - mean) ** 2, 0) / given.length;
    return 1 / Math.max(LEAST_DEVIATION, Math.sqrt(variance)) / Math.sqrt(width);
  });
  const vectors = states.map((state) =>
    centre.map((mean, axis) => ((state[axis] ?? mean) - mean) * scales[axis]!),
  );
  return {
    matrix: (rows) => products(stack(vectors, rows), rows.length),
    condense(coefficients) {
      const sum = new Float32Array(width);
      vectors.forEach((vector, row) => addTo(sum, vector, coefficients[row]!));
      const direction = sum.map((value, axis) => value * scales[axis]!);
      const saved = { direction, baseline: -dot(direction, centre) };
      return WeightedSum.single("impression", saved, loadImpression(saved, reader));
    },
  };
}

export function loadImpression(settings: unknown, reader: Network): Estimator {
  const { direction, baseline } = savedSchema.parse(settings);
  const predict = (state: Float32Array) =>
    state.length > 0 ? baseline + dot(state, direction) : 0;
  return fromInputs((batch) => readImpressions(reader, batch), {
    predict,
    explain(state) {
      const value = predict(state);
      return { baseline: 0, spans: [], features: [{ name: NAME, value, contribution: value }] };
    },
  });
}
