/** A measured value, or the reason why these rows leave it undefined. */
export type Statistic = { value: number; reason: null } | { value: null; reason: string };

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

export function measured(value: number): Statistic {
  return { value, reason: null };
}

export function undefinedBecause(reason: string): Statistic {
  return { value: null, reason };
}

export const NO_ANSWERS = undefinedBecause("There are no marked answers to compare.");
