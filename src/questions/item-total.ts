// How verdicts add up to a score. The pages use it too, so what a marker sees is what is stored.

export interface ScoredRubric {
  scale: { min: number; max: number };
  criteria: readonly { id: string }[];
  points: readonly { id: string; worth: number; displaces?: boolean }[];
}

/** By id: a criterion's score, and 1 or 0 for a point. An item that nobody has judged is left out. */
export type ItemScores = Record<string, number>;

export interface ItemTotal {
  /** What the points are added to: the criteria's sum, the lowest score, or the top score. */
  basis: "CRITERIA" | "LOWEST" | "TOP";
  start: number;
  /** What newer key points that are not judged yet earn meanwhile. */
  carried: number;
  total: number;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Key points with no points of their own share, by weight, what the others leave of `range`. */
export function worthsOf(
  keyPoints: readonly { weight: number; points?: number | null }[],
  range: number,
): number[] {
  const left = Math.max(0, range - sum(keyPoints.map(({ points }) => points ?? 0)));
  const shared = sum(keyPoints.map(({ weight, points }) => (points == null ? weight : 0)));
  return keyPoints.map(({ weight, points }) => points ?? (left * weight) / (shared || 1));
}

/**
 * Null while a criterion has no score. Key points stop at the top score before any deduction is
 * taken, so a fault always costs something. A key point that took its worth from the others earns
 * the same share as they do until it is judged, so that adding it lowers nobody's grade.
 */
export function itemTotal(
  { scale, criteria, points }: ScoredRubric,
  scores: ItemScores,
): ItemTotal | null {
  if (criteria.some(({ id }) => scores[id] === undefined)) return null;
  const worthOf = (chosen: typeof points) => sum(chosen.map(({ worth }) => worth));
  const adding = points.filter(({ worth }) => worth > 0);
  const judged = worthOf(adding.filter(({ id }) => scores[id] !== undefined));
  const earned = worthOf(adding.filter(({ id }) => scores[id]));
  const lost = worthOf(points.filter(({ id, worth }) => worth < 0 && scores[id]));
  const waiting = adding.filter(({ id, displaces }) => displaces && scores[id] === undefined);

  const basis = criteria.length > 0 ? "CRITERIA" : judged > 0 ? "LOWEST" : "TOP";
  const start = {
    CRITERIA: sum(criteria.map(({ id }) => scores[id] ?? 0)),
    LOWEST: scale.min,
    TOP: scale.max,
  }[basis];
  const carried = basis === "LOWEST" ? (worthOf(waiting) * earned) / judged : 0;
  const total = Math.max(
    Math.min(scale.min, start),
    Math.min(scale.max, start + earned + carried) + lost,
  );
  return { basis, start, carried, total: Number(total.toFixed(6)) };
}
