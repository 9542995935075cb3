// A stored prediction, as the rules of grading read it.
import { z } from "zod";
import type { GivenScore } from "../questions/conversion.js";
import { type ItemScores, itemTotal } from "../questions/item-total.js";
import { rubricOf } from "../questions/rubric.js";
import type { Prisma } from "../runtime/db/generated/client.js";

/** Of a version, what converts a score and tells whether a model's view of it still holds. */
export const SCALED = {
  select: { scaleMin: true, scaleMax: true, items: true, contentNumber: true },
} as const;

/** Explanations are large, so lists leave them out and load them only when asked. */
export const AS_SUGGESTION = { omit: { explanation: true }, include: { version: SCALED } } as const;
export type StoredPrediction = Prisma.PredictionGetPayload<typeof AS_SUGGESTION>;

/** With the judge behind it, which an institution's policy may rule out. */
export const WITH_JUDGE = {
  ...AS_SUGGESTION,
  include: { ...AS_SUGGESTION.include, model: { select: { judge: true } } },
} as const;

export const AS_GIVEN = { include: { version: SCALED } } as const;
export type StoredMark = Prisma.MarkGetPayload<typeof AS_GIVEN>;

export type Suggested = Pick<StoredPrediction, "score" | "criteria" | "points" | "version">;

export const storedCriterionScores = z.array(
  z.object({ id: z.string(), score: z.number(), rawScore: z.number() }),
);

export function foundPoints({ points }: Pick<Suggested, "points">): ItemScores {
  return z.record(z.string(), z.number()).parse(points);
}

/** The model's verdict on every item, and the score that those give. It may not be the model's own. */
export function suggestedVerdicts(prediction: Suggested): GivenScore {
  const { score, version } = prediction;
  const rubric = rubricOf(version);
  const found = foundPoints(prediction);
  const itemScores = {
    ...criterionScores(prediction),
    ...Object.fromEntries(rubric.points.map(({ id }) => [id, found[id] ?? 0])),
  };
  const hasItems = rubric.points.length + rubric.criteria.length > 0;
  return {
    score: (hasItems ? itemTotal(rubric, itemScores)?.total : null) ?? score,
    itemScores,
    version,
  };
}

function criterionScores({ criteria }: Suggested): ItemScores {
  return Object.fromEntries(
    storedCriterionScores.parse(criteria).map(({ id, score }) => [id, score]),
  );
}

/** A prediction in the shape of a mark. Its points count only where they give its score. */
export function suggestedScore(prediction: Suggested): GivenScore {
  const { score, version } = prediction;
  const byItem = suggestedVerdicts(prediction);
  const hasPoints = Object.keys(foundPoints(prediction)).length > 0;
  return hasPoints && byItem.score === score
    ? byItem
    : { score, itemScores: criterionScores(prediction), version };
}

/** Whether the model finds a deduction, and yet scores the answer higher than that allows. */
export function overlooksFault(prediction: Suggested): boolean {
  const found = foundPoints(prediction);
  if (!Object.values(found).includes(1)) return false;
  const { scale, points } = rubricOf(prediction.version);
  const cost = points.reduce((sum, { id, worth }) => sum + (worth < 0 && found[id] ? worth : 0), 0);
  return cost < 0 && prediction.score > Math.max(scale.min, scale.max + cost);
}
