import { covariance, isConstant, variance } from "./moments.js";
import { measured, NO_ANSWERS, type Statistic, undefinedBecause } from "./statistic.js";

export function pearson(a: readonly number[], b: readonly number[]): Statistic {
  if (a.length === 0) return NO_ANSWERS;
  if (isConstant(a) || isConstant(b)) {
    return undefinedBecause("One side gave every answer the same score.");
  }
  return measured(covariance(a, b) / Math.sqrt(variance(a) * variance(b)));
}

export function spearman(a: readonly number[], b: readonly number[]): Statistic {
  return pearson(ranks(a), ranks(b));
}

/** Tied values share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const places = new Map<number, { first: number; last: number }>();
  for (const [place, value] of values.toSorted((x, y) => x - y).entries()) {
    places.set(value, { first: places.get(value)?.first ?? place, last: place });
  }
  return values.map((value) => {
    const { first, last } = places.get(value)!;
    return (first + last) / 2;
  });
}
