/** Where a person's mark is likely to fall, given the model's estimate (an ordered logit). */
import { descend } from "../compute/descent.js";
import { mean } from "../evaluation/moments.js";
import type { Scale } from "../question.js";

/** An estimate for an answer that was not trained on, beside the person's mark. */
export interface HeldOutEstimate {
  rawScore: number;
  human: number;
}

/** The chance that the mark is no further than `reach` from `score`. */
export type MarkCurve = (rawScore: number, score: number, reach: number) => number;

/** How the curve departs from one that is centred on the estimate. The last two are logarithms. */
type Departure = [shift: number, slope: number, width: number];

/** With no held-out estimates, errors are taken to be this share of the scale. */
const UNVALIDATED_ERROR = 0.3;
/** Keeps one slip of the marker's from widening the curve without limit. */
const LEAST_CHANCE = 1e-6;
const SEARCH_STEPS = [0.2, 0.05, 0.0125, 0.003];

/** The curve that the marks are fitted from. */
export interface CurvePrior {
  /** The chance that an error, in spreads, is below `z`. */
  below: (z: number) => number;
  /** From the scale's range, and the root mean square of the held-out errors. */
  spread: (range: number, error: number) => number;
  /** In nats for a departure of 1, so that a few estimates move the curve little. */
  costs: Departure;
}

const BELL_CURVE: CurvePrior = {
  below: (z) => 1 / (1 + Math.exp(-1.702 * z)),
  spread: (_range, error) => error,
  costs: [40, 4, 4],
};

/** The ends of the scale take all that lies beyond them, so an estimate far past one is the surest. */
export function fitMarkCurve(
  { min, max, step }: Scale,
  heldOut: readonly HeldOutEstimate[],
  prior = BELL_CURVE,
): MarkCurve {
  const range = max - min;
  const squares = heldOut.map(
    ({ rawScore, human }) => (Math.min(max, Math.max(min, rawScore)) - human) ** 2,
  );
  const error = Math.sqrt(mean([...squares, (UNVALIDATED_ERROR * range) ** 2]));
  const centre = heldOut.length > 0 ? mean(heldOut.map(({ rawScore }) => rawScore)) : 0;

  function curveOf([shift, slope, width]: Departure): MarkCurve {
    const [steepness, spread] = [Math.exp(slope), prior.spread(range, error) * Math.exp(width)];
    return (rawScore, score, reach) => {
      const expected = centre + shift * range + steepness * (rawScore - centre);
      const [low, high] = [score - reach, score + reach];
      return (
        (high > max ? 1 : prior.below((high - expected) / spread)) -
        (low < min ? 0 : prior.below((low - expected) / spread))
      );
    };
  }

  function surprise(departure: Departure): number {
    const curve = curveOf(departure);
    return heldOut.reduce(
      (total, { rawScore, human }) =>
        total - Math.log(LEAST_CHANCE + curve(rawScore, human, step / 2)),
      departure.reduce((total, value, index) => total + prior.costs[index]! * value ** 2, 0),
    );
  }

  return curveOf(
    descend([0, 0, 0], SEARCH_STEPS, (point) => surprise(point as Departure)) as Departure,
  );
}
