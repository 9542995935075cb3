/** What a model file holds. */
import { z } from "zod";
import { markRecordSchema } from "../calibration/mark-record.js";
import { markedAnswersSchema } from "../feedback/similar-examples.js";
import { flagProfileSchema } from "../flags/index.js";
import { guardProfileSchema } from "../guards/guards.js";
import { storedNetworkSchema } from "../meaning/networks.js";
import { meaningSourceSchema } from "../meaning/source.js";
import { lineSchema, questionSchema, scaleSchema } from "../schemas.js";
import { storedValuesSchema } from "../values/value-key.js";

const infoSchema = z.object({
  scorer: z.string(),
  language: z.string(),
  question: questionSchema.extend({ scale: scaleSchema }),
  markCount: z.int(),
  networks: z.array(z.string()).default([]),
  members: z.array(z.object({ name: z.string(), weight: z.number() })),
  heldOut: z.array(
    z.object({ id: z.string(), human: z.number(), score: z.number(), confidence: z.number() }),
  ),
  warnings: z.array(z.string()),
  judge: z
    .object({
      name: z.string(),
      isProven: z.boolean(),
      tolerance: z.number(),
      estimates: z.array(z.object({ id: z.string(), human: z.number(), estimate: z.number() })),
    })
    .optional(),
});

const memberSchema = z.object({
  /** Its name in the registry. Its weight in the blend, if it has one, is in `info.members`. */
  name: z.string(),
  /** Whether it is one of the priors that learners build on. */
  inPrior: z.boolean(),
  /** What each of its fits saved, which only the member can read. */
  runs: z.array(z.unknown()).min(1),
});
export type StoredMember = z.infer<typeof memberSchema>;

export const storedModelSchema = z.object({
  info: infoSchema,
  meaning: meaningSourceSchema.nullable(),
  reader: storedNetworkSchema.nullable().default(null),
  values: storedValuesSchema.nullable().default(null),
  guardProfile: guardProfileSchema.default({ claims: [], results: [], originals: [] }),
  /** From the blend's estimate to the raw score. */
  stretch: lineSchema,
  cutPoints: z.array(z.number()),
  heldOutEstimates: z.array(z.object({ rawScore: z.number(), human: z.number() })),
  /** How many times larger than the held-out ones the model takes its errors to be. */
  caution: z.number().min(1),
  answers: markedAnswersSchema,
  markRecord: markRecordSchema,
  flagProfile: flagProfileSchema,
  members: z.array(memberSchema),
});
export type StoredModel = z.infer<typeof storedModelSchema>;

/** All of a model but its members. */
export type ModelFacts = Omit<StoredModel, "members">;
