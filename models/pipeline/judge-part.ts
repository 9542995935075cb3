/** The judge's part in a blend: its weight beside the other members, and its record on the marks. */
import { blend, weightedMean } from "../blend/blend.js";
import type { HeldOut } from "../blend/estimator.js";
import { weighJudge } from "../blend/judge-weight.js";
import { fitWeights } from "../blend/weights.js";
import type { Ruling } from "../calibration/precedents.js";
import { judgeName } from "../judge/settings.js";
import { judge as judgeMember } from "../members/judge/index.js";
import { type JudgeInfo, MARKS_BESIDE_A_PROVEN_JUDGE, type ModelInfo } from "../model.js";
import type { Flag, Prediction } from "../prediction.js";
import type { Batch } from "../readings/batch.js";
import { agrees, nearestStep } from "../scale.js";
import { estimatorOf, type OpenMember } from "./open-member.js";
import type { CheckedOptions } from "./train-options.js";

/** With less, it is not the judge that moves a score away from the others. */
const LEAST_WEIGHT_TO_DISPUTE = 0.1;

/** `place` is the judge's among the columns. */
export function weighWithJudge(
  { question, examples, dev, resources }: CheckedOptions,
  columns: readonly HeldOut[],
  place: number,
): { weights: number[]; judge: JudgeInfo } {
  const marked = [...examples, ...dev];
  const others = columns.toSpliced(place, 1);
  const shares = fitWeights(
    others,
    marked.map(({ score }) => score),
  );
  const rows = marked.flatMap(({ id, score: human }, row) => {
    const estimate = columns[place]!.get(row) ?? null;
    const rest = weightedMean(others.map((column, at) => [shares[at]!, column.get(row)]));
    return estimate === null ? [] : { id, human, estimate, rest };
  });
  const { weight, ...standing } = weighJudge(question.scale, rows);
  const own = others.length > 0 ? weight : 1;
  return {
    weights: shares.map((share) => share * (1 - own)).toSpliced(place, 0, own),
    judge: {
      name: judgeName(resources.judge!),
      ...standing,
      estimates: rows.map(({ id, human, estimate }) => ({ id, human, estimate })),
    },
  };
}

/** What having a judge adds to one answer's prediction. */
export interface JudgeReview {
  mostConfidence: number;
  flagsGiven(rawScore: number, ruling: Ruling | null): Flag[];
  draftFor(prediction: Prediction): string | undefined;
}

/** A model with no judge gives no reviews. One with a judge asks it even if it has no weight. */
export function judgeReviewer(
  info: ModelInfo,
  members: readonly OpenMember[],
): (batch: Batch) => Promise<JudgeReview[]> {
  const judge = members.find(({ member }) => member === judgeMember)?.runs[0];
  if (!judge || !info.judge) return () => Promise.resolve([]);
  const { scale } = info.question;
  const weightOf = (name: string) => info.members.find((each) => each.name === name)?.weight ?? 0;
  const rest = blend(
    members
      .filter(({ member }) => member !== judgeMember)
      .map((each) => [weightOf(each.member.name), estimatorOf(each, scale)]),
  );
  const { estimates, tolerance } = info.judge;
  // A judge that failed on most of the marked answers has a weight that they have not tested.
  const hasMarks =
    estimates.length >= Math.max(1, Math.min(info.markCount / 2, MARKS_BESIDE_A_PROVEN_JUDGE));
  const onScale = (value: number) => Math.min(scale.max, Math.max(scale.min, value));

  return async (batch) => {
    const [own, others] = [await judge.predict(batch), await rest.predict(batch)];
    return (await judge.review!(batch)).map(({ flags, draft }, at): JudgeReview => {
      const [estimate, other] = [own[at] ?? null, others[at] ?? null];
      const isFarApart = (rawScore: number) =>
        hasMarks &&
        estimate !== null &&
        other !== null &&
        weightOf(judgeMember.name) >= LEAST_WEIGHT_TO_DISPUTE &&
        Math.abs(onScale(rawScore) - onScale(other)) > tolerance;
      return {
        // Until marks have been set beside the judge, no release policy may let its score through.
        mostConfidence: hasMarks && (estimate !== null || flags.length === 0) ? 1 : 0,
        // Where a person has marked the same answer, no member decides.
        flagsGiven: (rawScore, ruling) =>
          !ruling && isFarApart(rawScore) ? [...flags, "JUDGE_DISAGREES"] : flags,
        // Feedback that was written for another mark would contradict the score.
        draftFor: ({ score, flags: raised }) =>
          estimate !== null &&
          agrees(scale, nearestStep(scale, estimate), score) &&
          raised.every((flag) => flag === "JUDGE_DISAGREES")
            ? draft
            : undefined,
      };
    });
  };
}
