/** Kernel ridge regression, which trains in moments and works from a few marks. */
import { mean } from "../../evaluation/moments.js";
import { WeightedSum } from "../weighted-sum.js";
import { GramTable } from "./gram-table.js";
import { InverseFactor } from "./positive-definite.js";
import { wordingKernel } from "./wording.js";

const PENALTY = 0.5;

export function fitKernelRidge(texts: string[], marks: number[]) {
  const size = texts.length;
  const kernel = wordingKernel(new GramTable(texts));
  const matrix = kernel.matrix([...texts.keys()]).map((value) => value + 1);
  for (let row = 0; row < size; row++) matrix[row * size + row]! += PENALTY;
  const factor = new InverseFactor(matrix, size);
  const centre = mean(marks);
  const coefficients = factor.solve(marks.map((mark) => mark - centre));
  const diagonal = factor.inverseDiagonal();
  return {
    sum: new WeightedSum(
      coefficients.reduce((sum, value) => sum + value, centre),
      [{ ...kernel.condense(coefficients), weight: 1 }],
    ),
    heldOut: marks.map((mark, row) => mark - coefficients[row]! / diagonal[row]!),
  };
}
