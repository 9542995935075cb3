import type { Part } from "../weighted-sum.js";

/** One kind of likeness between the marked answers. Its self-likeness is about 1. */
export interface Kernel {
  /** The likeness of every pair among these answers, as a row-major square. */
  matrix(rows: readonly number[]): Float32Array;
  /** Scores a new text by its likeness to every marked answer, each with its coefficient. */
  condense(coefficients: Float64Array): Omit<Part, "weight">;
}
