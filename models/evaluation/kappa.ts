import { Random } from "../random.js";
import { covariance, isConstant, mean, variance } from "./moments.js";
import {
  type Interval,
  measured,
  NO_ANSWERS,
  type Statistic,
  undefinedBecause,
} from "./statistic.js";

const RESAMPLES = 1000;
const SEED = 1;

/**
 * Cohen's kappa with quadratic weights, in the form that needs no table of categories:
 * a step that nobody used still counts as distance, and marks may fall between steps.
 */
export function quadraticWeightedKappa(a: readonly number[], b: readonly number[]): Statistic {
  if (a.length === 0) return NO_ANSWERS;
  if (isConstant(a) && isConstant(b) && a[0] === b[0]) {
    return undefinedBecause("Every score is the same, so agreement cannot be told from chance.");
  }
  const chanceDisagreement = variance(a) + variance(b) + (mean(a) - mean(b)) ** 2;
  return measured((2 * covariance(a, b)) / chanceDisagreement);
}

/**
 * The percentile bootstrap interval of the kappa, the same on every run. It is null where resampling
 * cannot show the doubt: when one side's scores do not vary, or the two sides never differ.
 */
export function kappaInterval(a: readonly number[], b: readonly number[]): Interval | null {
  if (isConstant(a) || isConstant(b) || a.every((value, index) => value === b[index])) return null;
  const random = new Random(SEED);
  const kappas: number[] = [];
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const picks = a.map(() => random.integer(a.length));
    const { value } = quadraticWeightedKappa(
      picks.map((pick) => a[pick]!),
      picks.map((pick) => b[pick]!),
    );
    if (value !== null) kappas.push(value);
  }
  kappas.sort((x, y) => x - y);
  const tail = Math.floor(kappas.length * 0.025);
  return { low: kappas[tail]!, high: kappas[kappas.length - 1 - tail]! };
}
