/** Scores an answer from what was found in it of the question's references and key points. */
import { combine } from "../../blend/attribution.js";
import { fromInputs } from "../../blend/estimator.js";
import { ontoScale, throughLine } from "../../blend/line.js";
import type { Attribution, Range, Verdict } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import { pointsIn } from "../../rubric/items.js";
import type { FittedMember, Setting } from "../member.js";
import { openFindings, type Finding, type Findings } from "./findings.js";
import { hasWords } from "./parts.js";

/** The key points' say when there are references too. */
const KEY_POINT_SHARE = 0.7;

export const rangeOf = (passage: readonly Range[]): Range | null =>
  passage.length > 0 ? { start: passage[0]!.start, end: passage.at(-1)!.end } : null;

export async function openAnswerKey(setting: Setting): Promise<FittedMember> {
  return scoreFindings(setting, await openFindings(setting), ({ share, passage }) => ({
    probability: share,
    evidence: share > 0 ? rangeOf(passage) : null,
  }));
}

export function scoreFindings<Each extends Finding>(
  { question, rubric }: Setting,
  find: (batch: Batch) => Promise<Findings<Each>[]>,
  verdictOf: (finding: Each) => Verdict,
): FittedMember {
  const points = pointsIn(rubric);
  const weights = points.map(({ text, weight }) => (hasWords(text) ? weight : 0));
  const share = fromInputs(find, {
    predict: (findings) =>
      attribute(findings, weights, question.fullWeight).spans.reduce(
        (sum, { contribution }) => sum + contribution,
        0,
      ),
    explain: (findings) => attribute(findings, weights, question.fullWeight),
  });
  const verdicts = async (batch: Batch) =>
    (await find(batch)).map(
      (findings) =>
        new Map(points.map(({ id }, index) => [id, verdictOf(findings.points[index]!)])),
    );
  return {
    ...throughLine(share, ontoScale(question.scale)),
    ...(points.length > 0 && { verdicts }),
    save: () => null,
  };
}

/** Adds up to the share of full marks. It passes 1 only with more points than the top score needs. */
function attribute(
  { references, points }: Findings,
  weights: number[],
  fullWeight = Infinity,
): Attribution {
  const totalWeight = Math.min(
    fullWeight,
    weights.reduce((sum, weight) => sum + weight, 0),
  );
  const pointsShare = totalWeight === 0 ? 0 : references.length > 0 ? KEY_POINT_SHARE : 1;
  const nearest = references.toSorted((a, b) => b.share - a.share).slice(0, 1);
  const term = (weight: number, { spans }: Finding) =>
    [weight, { baseline: 0, spans, features: [] }] as [number, Attribution];
  return combine([
    ...nearest.map((finding) => term(1 - pointsShare, finding)),
    ...points.map((finding, index) =>
      term((pointsShare * weights[index]!) / (totalWeight || 1), finding),
    ),
  ]);
}
