import type { Tensor, Tensor1D, Tensor2D, Variable } from "@tensorflow/tfjs-core";
import type { RowMix } from "./row-mix.js";

/** Sequences laid end to end, with no padding. None is empty. */
export interface Sequences {
  /** For each position, its row of the inputs. A word that recurs is stored and projected once. */
  rows: Int32Array;
  lengths: readonly number[];
}

export type Direction = "forward" | "backward";

/** Columns are the input, forget, candidate and output gates, in that order. */
export interface LstmWeights {
  input: Tensor2D;
  recurrent: Tensor2D;
  bias: Tensor1D;
}

/** A weight, with what the optimiser remembers of it. */
export interface Trainable {
  value: Variable;
  mean: Variable;
  square: Variable;
  average: Variable;
}

export interface OptimiserStep {
  gradientScale: number;
  rate: number;
  meanDecay: number;
  squareDecay: number;
  epsilon: number;
  averageDecay: number;
}

/** The hot operations: all that differs between the back ends. */
export interface Operations {
  dense(inputs: Tensor2D, weights: Tensor2D, bias?: Tensor1D): Tensor2D;
  tanh(inputs: Tensor2D): Tensor2D;
  relu(inputs: Tensor2D): Tensor2D;
  mixRows(inputs: Tensor2D, mix: RowMix): Tensor2D;
  sideBySide(parts: Tensor2D[]): Tensor2D;
  /** The state at each position. */
  lstm(
    inputs: Tensor2D,
    sequences: Sequences,
    weights: LstmWeights,
    direction: Direction,
  ): Tensor2D;
  sumOfSquares(values: Tensor): number;
  update(trainable: Trainable, gradient: Tensor, step: OptimiserStep): void;
}
