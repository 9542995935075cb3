import { formatNumber } from "../text/format.js";

export interface PointsCount {
  points: number;
  count: number;
}

const MOST_BARS = 13;
const BANDS = 10;

/** A bar for each whole grade while they are few, and otherwise for each tenth of the points. */
export function histogramBars(grades: readonly PointsCount[], maxPoints: number) {
  // A grade that was released before an edit may be above today's top.
  const top = Math.max(maxPoints, ...grades.map(({ points }) => points));
  const whole = top < MOST_BARS && grades.every(({ points }) => Number.isInteger(points));
  const length = whole ? Math.floor(top) + 1 : BANDS;
  const barOf = (points: number) =>
    whole ? points : Math.min(Math.floor((points * BANDS) / top), BANDS - 1);

  return Array.from({ length }, (_, bar) => ({
    label: whole ? String(bar) : `${formatNumber((bar * top) / BANDS)}+`,
    count: grades
      .filter(({ points }) => barOf(points) === bar)
      .reduce((sum, { count }) => sum + count, 0),
  }));
}
