import type { Scale } from "../question.js";
import { nearestStep, stepsOf } from "../scale.js";

/** A longer scale shows only the steps in use. */
const MOST_STEPS_SHOWN_IN_FULL = 21;

export interface ConfusionMatrix {
  scores: number[];
  /** `counts[i][j]` answers were marked `scores[i]` by the person and `scores[j]` by the model. */
  counts: number[][];
}

export function confusionMatrix(
  marks: readonly number[],
  modelScores: readonly number[],
  scale: Scale,
): ConfusionMatrix {
  const rows = marks.map((mark) => nearestStep(scale, mark));
  const columns = modelScores.map((score) => nearestStep(scale, score));
  const steps = stepsOf(scale);
  const scores =
    steps.length <= MOST_STEPS_SHOWN_IN_FULL
      ? steps
      : [...new Set([...rows, ...columns])].sort((a, b) => a - b);

  const counts = scores.map(() => scores.map(() => 0));
  for (const [index, row] of rows.entries()) {
    counts[scores.indexOf(row)]![scores.indexOf(columns[index]!)]!++;
  }
  return { scores, counts };
}
