import * as tf from "@tensorflow/tfjs-core";
import { differentiable } from "../differentiable.js";
import type { Operations } from "../operations.js";
import { gathering, transposed, type RowMix } from "../row-mix.js";
import { stepOrder } from "../step-order.js";
import type { Binding } from "./binding.js";

export function nativeOperations(binding: Binding): Operations {
  return {
    dense: (inputs, weights, bias) =>
      bias ? tf.add(tf.matMul(inputs, weights), bias) : tf.matMul(inputs, weights),
    tanh: (inputs) => tf.tanh(inputs),
    relu: (inputs) => tf.relu(inputs),
    mixRows,
    sideBySide: (parts) => tf.concat(parts, 1),

    lstm(inputs, { rows, lengths }, weights, direction) {
      // The fused operation wants every sequence padded to the longest. Padding comes after a
      // sequence's last step in either direction, so it changes no state that is kept.
      const { positions, counts } = stepOrder(lengths, direction);
      const slots = Int32Array.from(
        Array.from(counts).flatMap((count, step) =>
          Array.from({ length: count }, (_, rank) => step * lengths.length + rank),
        ),
      );
      const padded = mixRows(inputs, {
        ...gathering(positions.map((position) => rows[position]!)),
        to: slots,
        rows: counts.length * lengths.length,
      });
      const kernel = tf.concat([weights.input, weights.recurrent]);
      const states = blockLstm(binding, padded, kernel, weights.bias, counts.length);
      return mixRows(states, { ...gathering(slots), to: positions });
    },

    sumOfSquares: (values) => tf.sum(tf.square(values)).dataSync()[0]!,

    update({ value, mean, square, average }, rawGradient, step) {
      const decay = (old: tf.Variable, latest: tf.Tensor, kept: number) =>
        old.assign(tf.add(tf.mul(tf.sub(old, latest), kept), latest));
      const gradient = tf.mul(rawGradient, step.gradientScale);
      decay(mean, gradient, step.meanDecay);
      decay(square, tf.square(gradient), step.squareDecay);
      const change = tf.div(mean, tf.add(tf.sqrt(square), step.epsilon));
      value.assign(tf.sub(value, tf.mul(change, step.rate)));
      decay(average, value, step.averageDecay);
    },
  };
}

function mixRows(inputs: tf.Tensor2D, mix: RowMix): tf.Tensor2D {
  return differentiable([inputs], () => ({
    value: mixed(inputs, mix),
    saved: {},
    backward: (dValue) => [mixed(dValue, transposed(mix, inputs.shape[0]))],
  }));
}

function mixed(inputs: tf.Tensor2D, { from, to, weights, rows }: RowMix): tf.Tensor2D {
  const gathered = tf.gather(inputs, tf.tensor1d(from));
  const weighted = weights.every((weight) => weight === 1)
    ? gathered
    : tf.mul<tf.Tensor2D>(gathered, tf.tensor2d(weights, [weights.length, 1]));
  return tf.unsortedSegmentSum(weighted, tf.tensor1d(to), rows);
}

function blockLstm(
  binding: Binding,
  padded: tf.Tensor2D,
  kernel: tf.Tensor2D,
  bias: tf.Tensor1D,
  steps: number,
): tf.Tensor2D {
  const sequences = padded.shape[0] / steps;
  const units = bias.size / 4;
  const byStep = (values: tf.Tensor) => tf.reshape(values, [steps, sequences, -1]);

  return differentiable([padded, kernel, bias], () => {
    const start = tf.zeros([sequences, units]);
    const peephole = tf.zeros([units]);
    const inputs = [byStep(padded), start, start, kernel, peephole, peephole, peephole, bias];
    const outputs = binding.blockLstm(steps, inputs);
    return {
      value: tf.reshape(outputs[6]!, [-1, units]),
      saved: Object.fromEntries([...inputs, ...outputs].entries()),
      backward(dValue, saved) {
        const dStates = byStep(dValue);
        const gradients = binding.blockLstmGradient(steps, [
          ...Object.values(saved),
          tf.zerosLike(dStates),
          dStates,
        ]);
        return [tf.reshape(gradients[0]!, padded.shape), gradients[3]!, gradients[7]!];
      },
    };
  });
}
