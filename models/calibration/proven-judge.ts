/**
 * A judge that the marks have borne out already speaks in marks, so its calibration starts from
 * there and the marks move it. Any other blend starts from nothing. The numbers were chosen on
 * replayed estimates for training rows of ASAP-SAS.
 */
import type { Line } from "../blend/line.js";
import { mean, variance } from "../evaluation/moments.js";
import { type JudgeInfo, MARKS_BEFORE_TRUST, MARKS_BESIDE_A_PROVEN_JUDGE } from "../model.js";
import { cautionFor } from "./caution.js";
import type { CurvePrior, HeldOutEstimate } from "./mark-curve.js";

/** How many marks count for as much as the judge's own level, and as its usual spread. */
const MARKS_TO_MOVE = { level: 8, spread: 30 };
/** The spread of the judge's estimates, and of the other members', as shares of the marks'. */
const USUAL_SPREAD = { judge: 0.83, rest: 0.33 };
const MOST_STRETCH = 2.5;

/** The line that takes on the instructor's strictness and spread, as far as the marks show them. */
export function stretchFromJudge(
  { estimates: own }: JudgeInfo,
  weight: number,
  heldOut: readonly HeldOutEstimate[],
): Line {
  const estimates = heldOut.map(({ rawScore }) => rawScore);
  const marks = heldOut.map(({ human }) => human);
  const trust = (kind: keyof typeof MARKS_TO_MOVE) =>
    marks.length / (marks.length + MARKS_TO_MOVE[kind]);

  const usual = 1 / (weight * USUAL_SPREAD.judge + (1 - weight) * USUAL_SPREAD.rest);
  const shown = Math.min(MOST_STRETCH, Math.sqrt(variance(marks) / variance(estimates)) || usual);
  const slope = shown ** trust("spread") * usual ** (1 - trust("spread"));
  const leaning = mean(own.map(({ estimate, human }) => estimate - human));
  const level = mean(marks) + (1 - trust("level")) * leaning;
  return { slope, offset: level - slope * mean(estimates) };
}

/** A judge is mostly close and now and then far out, as Student's t with two degrees of freedom is. */
export const JUDGED_CURVE: CurvePrior = {
  below: (z) => 0.5 + z / (2 * Math.sqrt(2 + z * z)),
  spread: (range) => 0.09 * range,
  costs: [150, 15, 3],
};

/** This curve's width does not rest on the few marks alone, so only an early release needs caution. */
export function cautionBesideJudge(estimates: number): number {
  const early =
    (MARKS_BEFORE_TRUST - estimates) / (MARKS_BEFORE_TRUST - MARKS_BESIDE_A_PROVEN_JUDGE);
  return 1 + Math.min(1, Math.max(0, early)) * (cautionFor(estimates) - 1);
}
