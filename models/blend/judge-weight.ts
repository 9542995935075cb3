/**
 * Weighs the judge against the rest of the blend. A few marks cannot fix a weight, but they say how
 * likely it is that the judge is good, fair or of no use, and each kind has its usual weight.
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
/**
 * How each kind's estimates correlate with the marks, its log odds against a useless judge before
 * any mark, and its usual weight, which falls as the other members learn.
 */
const GOOD = { correlation: 0.75, odds: 2, first: 0.9, last: 0.5 };
const FAIR = { correlation: 0.5, odds: 1.5, first: 0.45, last: 0.15 };
const USUAL_WEIGHT = { halfwayAt: 20, spread: 0.15 };
/** The evidence that proves a judge good rather than useless: 20 to 1. */
const PROOF = 3;
/** The mean of the prior on a useless judge's weight. */
const POOR_WEIGHT = 0.03;
/** The others always keep some, so that they can disagree. */
const WEIGHTS = Array.from({ length: 39 }, (_, step) => step * 0.025);
/** In the others' root mean squared errors, and at least this share of the scale. */
const TOLERANCE = { errors: 1.5, share: 0.25 };

const correlation = (a: number[], b: number[]) =>
  isConstant(a) ? 0 : covariance(a, b) / Math.sqrt(variance(a) * variance(b));

type Outcome = [logOdds: number, value: number];

function expected(outcomes: Outcome[]): number {
  const most = Math.max(...outcomes.map(([logOdds]) => logOdds));
  const chances = outcomes.map(([logOdds]) => Math.exp(logOdds - most));
  return mean(chances.map((chance, at) => chance * outcomes[at]![1])) / mean(chances);
}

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
  const evidenceFor = (kind: typeof GOOD) =>
    count < 3
      ? 0
      : ((count - 1) / 2) * Math.log(1 - kind.correlation ** 2) -
        (count - 1.5) * Math.log(1 - kind.correlation * correlation(blended(1), marks));
  const fits = WEIGHTS.map((weight) => {
    if (count < 3) return 0;
    const explained = Math.max(0, correlation(blended(weight), marks)) ** 2;
    return (-(count - 2) / 2) * Math.log(Math.max(1e-3, 1 - explained));
  });

  const posteriorMean = (logPrior: (weight: number) => number) =>
    expected(WEIGHTS.map((weight, at) => [fits[at]! + logPrior(weight), weight]));
  const { halfwayAt, spread } = USUAL_WEIGHT;
  const weightAs = ({ first, last }: typeof GOOD) => {
    const usual = last + ((first - last) * halfwayAt) / (halfwayAt + count);
    return posteriorMean((weight) => -(((weight - usual) / spread) ** 2) / 2);
  };
  const weight = expected([
    [0, posteriorMean((each) => -each / POOR_WEIGHT)],
    ...[GOOD, FAIR].map((kind): Outcome => [kind.odds + evidenceFor(kind), weightAs(kind)]),
  ]);

  const least = TOLERANCE.share * (max - min);
  const squares = rows.map(({ human, rest }) => (human - (rest ?? human)) ** 2);
  return {
    weight: rows.length === 0 ? GOOD.first : weight,
    isProven: evidenceFor(GOOD) > PROOF,
    tolerance: Math.max(least, TOLERANCE.errors * Math.sqrt(mean([...squares, least ** 2]))),
  };
}
