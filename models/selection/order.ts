import { mean } from "../features/statistics.js";
import { MARKS_BEFORE_TRUST } from "../model.js";
import type { Prediction } from "../prediction.js";
import type { QuestionKind } from "../question.js";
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

/** A greedy choice among the rows of a likeness matrix. */
interface Chooser {
  merit(row: number): number;
  take(row: number): void;
}

/**
 * The positions of the waiting answers, in the order that teaches the model most: varied ones
 * first, and doubtful ones once its confidence can be trusted. Essays are ranked well with no marks,
 * so their first marks only set the level and the spread, which typical essays show best. Of many
 * marked texts, the first hundred count.
 */
export function orderForMarking(
  waiting: readonly WaitingAnswer[],
  markedTexts: readonly string[],
  kind: QuestionKind = "short-answer",
): number[] {
  const isTrusted = markedTexts.length >= MARKS_BEFORE_TRUST;
  const doubts = waiting.map(({ prediction }) =>
    isTrusted ? 1 - (prediction?.confidence ?? 0) : 1,
  );
  const byDoubt = [...waiting.keys()].sort((a, b) => doubts[b]! - doubts[a]!);
  const candidates = byDoubt.slice(0, MOST_CANDIDATES);

  const likeness = likenessMatrix([
    ...candidates.map((index) => waiting[index]!.text),
    ...markedTexts.slice(0, MOST_MARKED),
  ]);
  // Squared, since a mark on an answer that the model would soon have released saves nothing.
  const weights = candidates.map((index) => (LEAST_DOUBT + doubts[index]!) ** 2);
  const chooser = kind === "essay" && !isTrusted ? typical(likeness) : telling(likeness, weights);
  for (let row = candidates.length; row < likeness.length; row++) chooser.take(row);

  const chosen = new Set<number>();
  while (chosen.size < Math.min(MOST_CHOSEN, candidates.length)) {
    const merits = candidates.map((index, row) =>
      chosen.has(index) ? -Infinity : chooser.merit(row),
    );
    const best = merits.indexOf(Math.max(...merits));
    chosen.add(candidates[best]!);
    chooser.take(best);
  }
  return [...chosen, ...byDoubt.filter((index) => !chosen.has(index))];
}

/**
 * Prefers the answer whose mark would tell most about the waiting ones, which are the rows that
 * have a weight (variance reduction in a Gaussian process). It uses the matrix up.
 */
function telling(covariance: Float32Array[], weights: number[]): Chooser {
  return {
    merit(answer) {
      const row = covariance[answer]!;
      let total = 0;
      for (let other = 0; other < weights.length; other++) total += row[other]! ** 2;
      return (weights[answer]! * total) / (row[answer]! + NOISE);
    },
    take(answer) {
      const known = covariance[answer]!.slice();
      for (const [index, row] of covariance.entries()) {
        const share = known[index]! / (known[answer]! + NOISE);
        for (let other = 0; other < row.length; other++) row[other]! -= share * known[other]!;
      }
    },
  };
}

/** Prefers the answer that makes the marked ones most like the whole class (kernel herding). */
function typical(likeness: Float32Array[]): Chooser {
  const toClass = likeness.map((row) => mean([...row]));
  const toTaken = new Float64Array(likeness.length);
  let taken = 0;
  return {
    merit: (row) => toClass[row]! - (toTaken[row]! + likeness[row]![row]! / 2) / (taken + 1),
    take(row) {
      likeness[row]!.forEach((value, other) => (toTaken[other]! += value));
      taken++;
    },
  };
}
