/** How the judge's own marks compare with the instructor's. */
import { wilsonInterval } from "../evaluation/agreement.js";
import { confusionMatrix, type ConfusionMatrix } from "../evaluation/confusion.js";
import { mean } from "../evaluation/moments.js";
import type { JudgeInfo } from "../model.js";
import type { Scale } from "../question.js";
import { agrees, nearestStep } from "../scale.js";

const FURTHEST_KEPT = 5;
/** As a share of the scale. */
const NOTABLE_LEANING = 0.05;

export interface JudgeRecord extends Pick<JudgeInfo, "name" | "isProven"> {
  count: number;
  agreed: number;
  /** The marked answers that it gave no mark to. */
  unread: number;
  /** How much higher than the instructor it marks, on average. Zero if that is too little to matter. */
  leaning: number;
  confusion: ConfusionMatrix | null;
  /** The marked answers on which it is furthest from the instructor. */
  furthest: JudgeInfo["estimates"];
}

export function recordOf(
  { name, isProven, estimates }: JudgeInfo,
  scale: Scale,
  markCount: number,
): JudgeRecord {
  const rows = estimates.map((each) => ({ ...each, score: nearestStep(scale, each.estimate) }));
  const missed = estimates.filter((_, at) => !agrees(scale, rows[at]!.human, rows[at]!.score));
  const gap = ({ human, estimate }: (typeof estimates)[number]) => estimate - human;
  const leaning = mean(estimates.map(gap));
  return {
    ...{ name, isProven, count: rows.length, agreed: rows.length - missed.length },
    unread: Math.max(0, markCount - rows.length),
    leaning: Math.abs(leaning) >= NOTABLE_LEANING * (scale.max - scale.min) ? leaning : 0,
    confusion:
      rows.length > 0
        ? confusionMatrix(
            rows.map(({ human }) => human),
            rows.map(({ score }) => score),
            scale,
          )
        : null,
    furthest: missed.sort((a, b) => Math.abs(gap(b)) - Math.abs(gap(a))).slice(0, FURTHEST_KEPT),
  };
}

export function describeJudge({ name, count, agreed, unread, leaning }: JudgeRecord): string {
  const why = "blank or too long for it, or got no usable reply";
  if (count === 0 && unread > 0) {
    return `${name} could read none of the marked answers, so it only suggests. Each was ${why}.`;
  }
  if (count === 0) return `${name} has no marks to be compared with, so it only suggests.`;
  const { low, high } = wilsonInterval(agreed, count);
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  const size = Number(Math.abs(leaning).toPrecision(2));
  return [
    `On its own, ${name} agreed with you on ${agreed} of ${count} marked ${count === 1 ? "answer" : "answers"}.`,
    `The true rate is probably between ${percent(low)} and ${percent(high)}.`,
    ...(leaning === 0
      ? []
      : [`On average it marks ${size} ${leaning > 0 ? "higher" : "lower"} than you.`]),
    ...(unread > 0 ? [`Another ${unread} ${unread === 1 ? "was" : "were"} ${why}.`] : []),
  ].join(" ");
}
