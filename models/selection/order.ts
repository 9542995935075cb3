import { MARKS_BEFORE_TRUST } from "../model.js";
import type { Prediction } from "../prediction.js";
import { likenessMatrix } from "./likeness.js";

export interface WaitingAnswer {
  text: string;
  prediction?: Pick<Prediction, "confidence"> | null;
}

/** Variety is weighed among this many answers, which bounds the work in a class of any size. */
const MOST_CANDIDATES = 400;
const MOST_MARKED = 100;
/** The order is asked for again as marks arrive, so only its head needs the costly choice. */
const MOST_CHOSEN = 30;
/** The variance of a mark that likeness does not explain. */
const NOISE = 0.5;
/** Keeps variety in play among answers that the model is sure of. */
const LEAST_DOUBT = 0.01;

/**
 * The positions of the waiting answers, in the order that teaches the model most. Each next answer
 * is the one whose mark would tell most about the rest of the class, given the marks before it
 * (greedy variance reduction in a Gaussian process). Once the model's confidence can be trusted,
 * that gain is weighted by its doubt. Of many marked texts, the first hundred count.
 */
export function orderForMarking(
  waiting: readonly WaitingAnswer[],
  markedTexts: readonly string[],
): number[] {
  const isTrusted = markedTexts.length >= MARKS_BEFORE_TRUST;
  const doubts = waiting.map(({ prediction }) =>
    isTrusted ? 1 - (prediction?.confidence ?? 0) : 1,
  );
  const byDoubt = [...waiting.keys()].sort((a, b) => doubts[b]! - doubts[a]!);
  const candidates = byDoubt.slice(0, MOST_CANDIDATES);

  const marked = markedTexts.slice(0, MOST_MARKED);
  const covariance = likenessMatrix([
    ...candidates.map((index) => waiting[index]!.text),
    ...marked,
  ]);
  for (let last = covariance.length - 1; last >= candidates.length; last--)
    observe(covariance, last);

  const chosen = new Set<number>();
  while (chosen.size < Math.min(MOST_CHOSEN, candidates.length)) {
    const gains = candidates.map((index, place) =>
      chosen.has(index)
        ? -1
        : (LEAST_DOUBT + doubts[index]!) * gain(covariance, place, candidates.length),
    );
    const best = gains.indexOf(Math.max(...gains));
    chosen.add(candidates[best]!);
    observe(covariance, best);
  }
  return [...chosen, ...byDoubt.filter((index) => !chosen.has(index))];
}

/** How much a mark for one answer would reduce the variance of the first `count` answers. */
function gain(covariance: Float32Array[], answer: number, count: number): number {
  const row = covariance[answer]!;
  let total = 0;
  for (let other = 0; other < count; other++) total += row[other]! ** 2;
  return total / (row[answer]! + NOISE);
}

/** Leaves the covariance that remains once one answer's mark is known. */
function observe(covariance: Float32Array[], answer: number): void {
  const known = covariance[answer]!.slice();
  for (const [index, row] of covariance.entries()) {
    const share = known[index]! / (known[answer]! + NOISE);
    for (let other = 0; other < row.length; other++) row[other]! -= share * known[other]!;
  }
}
