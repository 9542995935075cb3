import type { Criterion, Point } from "../../questions/rubric.js";

export const NOTHING_TO_CHANGE = "Nothing needs to change: this earned the top score.";
export const REREAD = "Read the question again, and check that you have answered each part of it.";

interface Gaps {
  criteria: { criterion: Criterion; score: number }[];
  /** The key points that it lacks, and the deductions that it has. */
  points: Point[];
  showsKeyPoints: boolean;
}

/** One step, where there is most to gain. It calls nothing the weakest, since others may tie. */
export function nextStepFor({ criteria, points, showsKeyPoints }: Gaps): string | null {
  const steps = [
    ...points.map((point) => ({
      gain: Math.abs(point.worth),
      words: stepOnPoint(point, showsKeyPoints),
    })),
    ...criteria
      .filter(({ criterion, score }) => score < criterion.scale.max)
      .map(({ criterion, score }) => ({
        gain: criterion.scale.max - score,
        words: stepOnCriterion(criterion, score),
      })),
  ];
  return steps.sort((a, b) => b.gain - a.gain)[0]?.words ?? null;
}

function stepOnPoint({ kind, text }: Point, showsKeyPoints: boolean): string {
  if (kind === "deduction") return `Put this right: ${text}`;
  return showsKeyPoints ? `Work on this point: ${text}` : REREAD;
}

function stepOnCriterion({ name, description, levels = [] }: Criterion, score: number): string {
  const next = levels.find((level) => level.score > score && level.descriptor !== "");
  if (next) return `In ${name}, aim for level ${next.score}: ${next.descriptor}`;
  return description ? `Work on ${name}: ${description}` : `Work on ${name}.`;
}
