// A stored prediction, as the rules of grading read it.
import { z } from "zod";
import type { GivenScore } from "../questions/conversion.js";
import type { Prisma } from "../runtime/db/generated/client.js";

/** Of a version, what converts a score and tells whether a model's view of it still holds. */
export const SCALED = { select: { scaleMax: true, items: true, contentNumber: true } } as const;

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

export type Suggested = Pick<StoredPrediction, "score" | "criteria" | "version">;

export const storedCriterionScores = z.array(
  z.object({ id: z.string(), score: z.number(), rawScore: z.number() }),
);

/** A prediction in the shape of a mark. */
export function suggestedScore({ score, criteria, version }: Suggested): GivenScore {
  const items = storedCriterionScores.parse(criteria).map((item) => [item.id, item.score]);
  return { score, itemScores: Object.fromEntries(items), version };
}
