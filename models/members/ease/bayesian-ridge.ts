/** Linear ridge regression with the penalty under which the marks are likeliest (MacKay, 1992). */
import { multiply } from "../../compute/wasm/matrix-product.js";
import { mean } from "../../evaluation/moments.js";
import { dot } from "../../text/vector-arithmetic.js";
import { stack } from "../ridge/kernel.js";
import { InverseFactor } from "../ridge/positive-definite.js";

/** From the strongest, which wins a tie. Below 1, 32-bit rounding could outweigh the penalty. */
const PENALTIES = Array.from({ length: 13 }, (_, step) => 2 ** (12 - step));

export interface LinearFit {
  weights: Float32Array;
  offset: number;
}

export function bayesianRidge(rows: readonly Float32Array[], marks: readonly number[]): LinearFit {
  const [count, width] = [rows.length, rows[0]!.length];
  const means = rows[0]!.map((_, column) => mean(rows.map((row) => row[column]!)));
  const centred = rows.map((row) => row.map((value, i) => value - means[i]!));
  const matrix = stack(centred, [...rows.keys()]);
  const centre = mean(marks);
  const targets = Float32Array.from(marks, (mark) => mark - centre);
  const shape = { rows: width, inner: count, transposeA: true };
  const scatter = multiply(matrix, matrix, { ...shape, columns: width });
  const pull = multiply(matrix, targets, { ...shape, columns: 1 });

  const fits = PENALTIES.map((penalty) => {
    const penalised = scatter.slice();
    for (let i = 0; i < width; i++) penalised[i * width + i]! += penalty;
    const factor = new InverseFactor(penalised, width);
    const weights = Float32Array.from(factor.solve(pull));
    const errors = multiply(matrix, weights, { rows: count, inner: width, columns: 1 }).map(
      (estimate, row) => estimate - targets[row]!,
    );
    const misfit = dot(errors, errors) + penalty * dot(weights, weights);
    // Minus twice the log evidence, with the noise at its likeliest. The offset uses up one mark.
    const surprise =
      (count - 1) * Math.log(misfit) + factor.logDeterminant() - width * Math.log(penalty);
    return { weights, surprise };
  });
  const { weights } = fits.reduce((best, fit) => (fit.surprise < best.surprise ? fit : best));
  return { weights, offset: centre - dot(weights, means) };
}
