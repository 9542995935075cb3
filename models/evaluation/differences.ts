import { isConstant, mean, variance } from "./moments.js";
import { measured, NO_ANSWERS, type Statistic, undefinedBecause } from "./statistic.js";

export function rootMeanSquaredError(a: readonly number[], b: readonly number[]): Statistic {
  if (a.length === 0) return NO_ANSWERS;
  return measured(Math.sqrt(mean(a.map((value, index) => (value - b[index]!) ** 2))));
}

/**
 * How much more generous the model is, in sample standard deviations of the marks. A group is
 * measured against everyone's marks, so that groups can be compared.
 */
export function standardisedMeanDifference(
  marks: readonly number[],
  scores: readonly number[],
  everyonesMarks: readonly number[] = marks,
): Statistic {
  if (marks.length === 0) return NO_ANSWERS;
  if (isConstant(everyonesMarks)) return undefinedBecause("Every mark is the same.");
  const count = everyonesMarks.length;
  const deviation = Math.sqrt((variance(everyonesMarks) * count) / (count - 1));
  return measured((mean(scores) - mean(marks)) / deviation);
}
