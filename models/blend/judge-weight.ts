/**
 * Weighs the judge against the rest of the blend. A few marks cannot fix a weight, but they can tell
 * a judge that marks as the instructor does from one that is of no use, and each has its usual weight.
 */
import { covariance, isConstant, mean, variance } from "../evaluation/moments.js";
import type { Scale } from "../question.js";

export interface JudgedMark {
  human: number;
  estimate: number;
  /** The other members' held-out estimate. */
  rest: number | null;
}

// These were chosen on replayed estimates for training rows of ASAP-SAS.
/** How a good judge's estimates correlate with the marks. A useless one's do not. */
const GOOD_CORRELATION = 0.75;
/** Log odds that a judge is good before any mark, and the evidence that proves it: 20 to 1. */
const PRIOR_ODDS = 2;
const PROOF = 3;
/** A good judge's usual weight falls as the other members learn, halfway by so many marks. */
const GOOD_WEIGHT = { first: 0.9, last: 0.5, halfwayAt: 20, spread: 0.15 };
/** The mean of the prior on a poor judge's weight. */
const POOR_WEIGHT = 0.03;
/** The others always keep some, so that they can disagree. */
const WEIGHTS = Array.from({ length: 39 }, (_, step) => step * 0.025);
/** In the others' root mean squared errors, and at least this share of the scale. */
const TOLERANCE = { errors: 1.5, share: 0.25 };

const correlation = (a: number[], b: number[]) =>
  isConstant(a) ? 0 : covariance(a, b) / Math.sqrt(variance(a) * variance(b));

/** `tolerance` is how far the judge may move a score from the others' estimate, without a review. */
export function weighJudge(
  { min, max }: Scale,
  rows: readonly JudgedMark[],
): { weight: number; isProven: boolean; tolerance: number } {
  const marks = rows.map(({ human }) => human);
  const count = isConstant(marks) ? 0 : rows.length;
  const blended = (weight: number) =>
    rows.map(({ estimate, rest }) => weight * estimate + (1 - weight) * (rest ?? estimate));
  // Fisher's approximation to the density of a sample correlation, as a log likelihood ratio.
  const evidence =
    count < 3
      ? 0
      : ((count - 1) / 2) * Math.log(1 - GOOD_CORRELATION ** 2) -
        (count - 1.5) * Math.log(1 - GOOD_CORRELATION * correlation(blended(1), marks));
  const fits = WEIGHTS.map((weight) => {
    if (count < 3) return 0;
    const explained = Math.max(0, correlation(blended(weight), marks)) ** 2;
    return (-(count - 2) / 2) * Math.log(Math.max(1e-3, 1 - explained));
  });

  const posteriorMean = (logPrior: (weight: number) => number) => {
    const logs = WEIGHTS.map((weight, at) => fits[at]! + logPrior(weight));
    const chances = logs.map((each) => Math.exp(each - Math.max(...logs)));
    return mean(chances.map((chance, at) => chance * WEIGHTS[at]!)) / mean(chances);
  };
  const { first, last, halfwayAt, spread } = GOOD_WEIGHT;
  const usual = last + ((first - last) * halfwayAt) / (halfwayAt + count);
  const ifGood = posteriorMean((weight) => -(((weight - usual) / spread) ** 2) / 2);
  const ifPoor = posteriorMean((weight) => -weight / POOR_WEIGHT);
  const good = 1 / (1 + Math.exp(-PRIOR_ODDS - evidence));

  const least = TOLERANCE.share * (max - min);
  const squares = rows.map(({ human, rest }) => (human - (rest ?? human)) ** 2);
  return {
    weight: rows.length === 0 ? first : good * ifGood + (1 - good) * ifPoor,
    isProven: evidence > PROOF,
    tolerance: Math.max(least, TOLERANCE.errors * Math.sqrt(mean([...squares, least ** 2]))),
  };
}
