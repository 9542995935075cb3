// A layer of BERT (Devlin et al., 2019). A score reads only the first token, so the others need
// nothing but their keys and values, which makes tuning the layer several times cheaper.
import * as tf from "@tensorflow/tfjs-core";
import type { Operations, Sequences } from "./operations.js";
import { gathering, lastRows, peakIndexes, pooling, transposed } from "./row-mix.js";

const NORM_EPSILON = 1e-12;

/** Each text's first token after the layer, and how much it attended to each token. */
export function firstTokenAfter(
  ops: Operations,
  weights: ReadonlyMap<string, tf.Tensor>,
  heads: number,
  vectors: tf.Tensor2D,
  { rows, lengths }: Sequences,
): { pooled: tf.Tensor2D; attention: tf.Tensor2D } {
  const weight = (name: string) => weights.get(`bert.${name}`)!;
  const dense = (layer: string, inputs: tf.Tensor2D) =>
    ops.dense(
      inputs,
      weight(`${layer}.kernel`) as tf.Tensor2D,
      weight(`${layer}.bias`) as tf.Tensor1D,
    );
  function norm(layer: string, inputs: tf.Tensor2D): tf.Tensor2D {
    const centred = tf.sub(inputs, tf.mean(inputs, 1, true));
    const variance = tf.add(tf.mean(tf.square(centred), 1, true), NORM_EPSILON);
    const scaled = tf.mul(tf.div(centred, tf.sqrt(variance)), weight(`${layer}.gain`));
    return tf.add(scaled, weight(`${layer}.bias`));
  }

  const width = vectors.shape[1];
  const sums = pooling(lengths, "sum");
  const forEachToken = (values: tf.Tensor2D) => ops.mixRows(values, transposed(sums, rows.length));
  const tokens = ops.mixRows(vectors, gathering(rows));
  const firsts = ops.mixRows(
    tokens,
    gathering(lastRows(lengths).map((last, text) => last + 1 - lengths[text]!)),
  );

  // Column h of this is 1 over the dimensions of head h.
  const byHead = tf.reshape<tf.Rank.R2>(tf.tile(tf.eye(heads), [1, width / heads]), [width, heads]);
  const queries = tf.mul<tf.Tensor2D>(dense("query", firsts), Math.sqrt(heads / width));
  const scores = ops.dense(tf.mul(dense("key", tokens), forEachToken(queries)), byHead);
  const powers = tf.exp(tf.sub<tf.Tensor2D>(scores, forEachToken(peaksOf(scores, lengths))));
  const shares = tf.div<tf.Tensor2D>(powers, forEachToken(ops.mixRows(powers, sums)));
  const mixed = tf.mul<tf.Tensor2D>(
    dense("value", tokens),
    ops.dense(shares, tf.transpose(byHead)),
  );

  const middle = norm("middle", tf.add(firsts, dense("attended", ops.mixRows(mixed, sums))));
  const pooled = norm("end", tf.add(middle, dense("narrow", gelu(dense("wide", middle)))));
  return { pooled, attention: tf.mean(shares, 1, true) };
}

/** Each text's greatest score for each head, as a constant. Taking it off keeps the powers finite. */
function peaksOf(scores: tf.Tensor2D, lengths: readonly number[]): tf.Tensor2D {
  const [values, heads] = [scores.dataSync<"float32">(), scores.shape[1]];
  const peaks = Float32Array.from(peakIndexes(values, heads, lengths), (at) => values[at]!);
  return tf.tensor2d(peaks, [lengths.length, heads]);
}

function gelu(inputs: tf.Tensor2D): tf.Tensor2D {
  return tf.mul(inputs, tf.div(tf.add(tf.erf(tf.mul(inputs, Math.SQRT1_2)), 1), 2));
}
