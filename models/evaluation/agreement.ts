import type { Scale } from "../question.js";
import { nearestStep } from "../scale.js";
import { type Interval, measured, NO_ANSWERS, type Statistic } from "./statistic.js";

const Z_95 = 1.959963984540054;

export function shareOf(outcomes: readonly boolean[]): Statistic {
  if (outcomes.length === 0) return NO_ANSWERS;
  return measured(outcomes.filter(Boolean).length / outcomes.length);
}

/** The share of pairs whose nearest steps are at most `steps` apart: 0 is exact, 1 adjacent. */
export function agreementWithin(
  steps: number,
  a: readonly number[],
  b: readonly number[],
  scale: Scale,
): Statistic {
  return shareOf(
    a.map((value, index) => {
      const distance = Math.abs(nearestStep(scale, value) - nearestStep(scale, b[index]!));
      return Math.round(distance / scale.step) <= steps;
    }),
  );
}

/** Wilson's score interval for a share, which stays honest for few trials and near 0 or 1. */
export function wilsonInterval(successes: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const centre = successes + Z_95 ** 2 / 2;
  const margin = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4);
  const total = trials + Z_95 ** 2;
  return {
    low: successes === 0 ? 0 : (centre - margin) / total,
    high: successes === trials ? 1 : (centre + margin) / total,
  };
}
