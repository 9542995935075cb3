import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { Optimiser } from "../../../../models/compute/tensorflow/optimiser.js";
import { pooling, windows } from "../../../../models/compute/tensorflow/row-mix.js";
import {
  trainingOperations,
  wasmOperations,
} from "../../../../models/compute/tensorflow/wasm/operations.js";
import { largestGap, stockLstm, stockMix, valueAndGradients } from "./stock-operations.js";

const ops = await wasmOperations();
const training = await trainingOperations();

let seed = 0;
const normal = (shape, deviation = 1) => tf.randomNormal(shape, 0, deviation, "float32", ++seed);

function expectSameWithGradients(ours, stock, inputs) {
  const expected = valueAndGradients(stock, inputs);
  valueAndGradients(ours, inputs).forEach((actual, index) => {
    expect(expected[index].some((value) => Math.abs(value) > 1e-3)).toBe(true);
    expect(largestGap(actual, expected[index])).toBeLessThan(1e-4);
  });
}

describe("values and gradients agree with the stock operations", () => {
  test.each([
    [1, 5, 1],
    [7, 3, 10],
    [70, 260, 9],
  ])("dense, %i × %i × %i", (rows, inner, columns) => {
    const inputs = [normal([rows, inner]), normal([inner, columns]), normal([columns])];
    expectSameWithGradients(
      ops.dense,
      (x, weights, bias) => tf.add(tf.matMul(x, weights), bias),
      inputs,
    );
  });

  test.each(["tanh", "relu"])("%s, far into saturation", (name) => {
    expectSameWithGradients(ops[name], tf[name], [normal([50, 4], 20)]);
  });

  test.each([1, 4, 7])("pooling rows of width %i", (width) => {
    const mix = pooling([3, 1, 5], "mean");
    expectSameWithGradients(
      (x) => ops.mixRows(x, mix),
      (x) => stockMix(x, mix),
      [normal([9, width])],
    );
  });

  test("matrices side by side", () => {
    expectSameWithGradients(
      (...parts) => ops.sideBySide(parts),
      (...parts) => tf.concat(parts, 1),
      [normal([3, 5]), normal([3, 1]), normal([3, 8])],
    );
  });

  describe.each(["forward", "backward"])("an LSTM read %s", (direction) => {
    test.each([[[6]], [[2, 7, 1, 7, 4]]])("over lengths %j, with words that recur", (lengths) => {
      const total = lengths.reduce((a, b) => a + b);
      const sequences = { rows: new Int32Array(total).map((_, at) => (at * 3) % 5), lengths };
      const through = (lstm) => (x, input, recurrent, bias) =>
        lstm(x, sequences, { input, recurrent, bias }, direction);
      const inputs = [normal([5, 3]), normal([3, 48]), normal([12, 48], 0.4), normal([48])];
      expectSameWithGradients(through(ops.lstm), through(stockLstm), inputs);
    });
  });

  test("a convolution over distinct words, which stops at a sentence's ends", () => {
    const [window, filters, lengths] = [5, 4, [6, 1, 3]];
    const words = Int32Array.of(0, 1, 2, 0, 3, 1, 2, 3, 3, 0);
    const ours = (vectors, kernel) =>
      ops.mixRows(
        tf.reshape(ops.dense(vectors, kernel), [-1, filters]),
        windows(words, lengths, window),
      );
    const stock = (vectors, kernel) => {
      const inOrder = tf.concat(Array.from(words, (word) => tf.slice(vectors, word, 1)));
      const sentences = tf.split(inOrder, lengths).map((sentence) => {
        const padded = tf.pad(sentence, [
          [2, 2],
          [0, 0],
        ]);
        const places = tf.split(kernel, window, 1);
        return tf.addN(
          places.map((taps, place) => tf.matMul(tf.slice(padded, place, sentence.shape[0]), taps)),
        );
      });
      return tf.concat(sentences);
    };
    expectSameWithGradients(ours, stock, [normal([4, 3]), normal([3, window * filters])]);
  });
});

describe("ONNX Runtime's product gives the values and gradients of our own", () => {
  test.each([true, false])("in a dense layer (with a bias: %s)", (hasBias) => {
    const inputs = [normal([70, 260]), normal([260, 33], 0.1), ...(hasBias ? [normal([33])] : [])];
    expectSameWithGradients(training.dense, ops.dense, inputs);
  });

  test("in an LSTM whose last steps are too small to be worth the call", () => {
    const lengths = [9, 1, ...Array.from({ length: 30 }, (_, index) => 2 + (index % 4))];
    const total = lengths.reduce((a, b) => a + b);
    const sequences = { rows: new Int32Array(total).map((_, at) => (at * 3) % 50), lengths };
    const through = (lstm) => (x, input, recurrent, bias) =>
      lstm(x, sequences, { input, recurrent, bias }, "backward");
    const inputs = [
      normal([50, 20]),
      normal([20, 256], 0.2),
      normal([64, 256], 0.1),
      normal([256]),
    ];
    expectSameWithGradients(through(training.lstm), through(ops.lstm), inputs);
  });
});

test("gradients that fade along a long sequence reach zero without becoming denormal", () => {
  const sequences = { rows: new Int32Array(400).map((_, at) => at), lengths: [400] };
  const weights = {
    input: normal([4, 16], 0.3),
    recurrent: normal([4, 16], 0.1),
    bias: tf.zeros([16]),
  };
  const lastState = (x) => tf.slice(ops.lstm(x, sequences, weights, "forward"), 399, 1);
  const [, gradient] = valueAndGradients(lastState, [normal([400, 4])]);
  expect(gradient[0]).toBe(0);
  expect(gradient.at(-1)).not.toBe(0);
  expect(gradient.filter((value) => value !== 0 && Math.abs(value) < 1e-30)).toHaveLength(0);
});

describe("the optimiser", () => {
  const start = normal([7]);
  const lossOf = (weight) => tf.sum(tf.square(tf.sub(weight, 0.5)));
  const optimiserOf = (kind, averageSteps) =>
    new Optimiser(ops, kind, averageSteps, new Map([["weight", start]]));
  const current = (optimiser, which) => optimiser.weights(which).get("weight");

  test("takes the steps of stock Adam", () => {
    const ours = optimiserOf("adam", 0);
    const stock = tf.train.adam(0.05, 0.9, 0.999, 1e-8);
    const weight = tf.variable(start);
    for (let step = 0; step < 20; step++) {
      ours.minimise(() => lossOf(current(ours, "value")), 0.05);
      stock.minimize(() => lossOf(weight), false, [weight]);
    }
    expect(largestGap(weight.dataSync(), start.dataSync())).toBeGreaterThan(0.1);
    expect(largestGap(current(ours, "value").dataSync(), weight.dataSync())).toBeLessThan(1e-4);
  });

  test("keeps a running average that lags behind the weights", () => {
    const optimiser = optimiserOf("rmsprop", 5);
    // A constant gradient moves each weight by the rate at every step.
    for (let step = 0; step < 80; step++)
      optimiser.minimise(() => tf.sum(current(optimiser, "value")), 0.1);
    expect(
      largestGap(current(optimiser, "value").dataSync(), tf.sub(start, 8).dataSync()),
    ).toBeLessThan(1e-3);
    expect(
      largestGap(current(optimiser, "average").dataSync(), tf.sub(start, 7.6).dataSync()),
    ).toBeLessThan(1e-3);
  });
});
