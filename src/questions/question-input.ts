import { z } from "zod";
import { ModelError } from "../../models/errors.js";
import { DEFAULT_LANGUAGE, findLanguage } from "../../models/language/index.js";
import { MAX_WRONG_IDEAS, type Scale } from "../../models/question.js";
import { checkScale } from "../../models/scale.js";
import { QuestionKind } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { fieldName } from "../runtime/field-names.js";
import { parseInput, withChanges } from "../runtime/input.js";
import { LIMITS } from "../runtime/limits.js";
import { amount, filled, itemRows, itemsFrom, scale } from "./item-input.js";
import type { Question } from "./lookup.js";
import { criteriaOf, deductionsOf, keyPointsOf } from "./rubric.js";
import { scaleOf, tidy } from "./scale.js";
import type { EditKind, VersionFields } from "./versions.js";

const wordLimit = z.int().min(1).nullable().default(null);

export const languageTag = z
  .string()
  .trim()
  .refine((tag) => findLanguage(tag), { error: "must be a BCP 47 tag, such as en, de or pt-BR" })
  .transform((tag) => findLanguage(tag)?.tag ?? tag);

const question = z
  .object({
    kind: z.enum(QuestionKind),
    text: filled(LIMITS.textLength),
    sourceText: z.string().max(LIMITS.textLength).nullable().default(null),
    references: z.array(filled(LIMITS.textLength)).max(20).default([]),
    ...itemRows,
    showsKeyPoints: z.boolean().default(false),
    guidance: z
      .string()
      .trim()
      .max(LIMITS.textLength)
      .nullable()
      .default(null)
      .transform((text) => text || null),
    sendsDrafts: z.boolean().default(false),
    language: languageTag.default(DEFAULT_LANGUAGE.tag),
    wrongIdeas: z.array(filled(2_000)).max(MAX_WRONG_IDEAS).default([]),
    tolerance: z
      .number()
      .min(0)
      .max(1)
      .nullable()
      .default(null)
      .transform((share) => (share === 0 ? null : share)),
    scale: scale.nullish(),
    points: amount.nullish(),
    minWords: wordLimit,
    maxWords: wordLimit,
  })
  .refine(({ minWords, maxWords }) => (minWords ?? 0) <= (maxWords ?? Infinity), {
    path: ["minWords"],
    error: `must not be above ${fieldName("maxWords")}`,
  });

type Parsed = z.output<typeof question>;
export type QuestionChanges = { [Field in keyof Parsed]?: unknown } & {
  editKind?: EditKind | null;
};

export interface QuestionFields {
  version: VersionFields;
  /** What can change with no new version, since no score depends on it. */
  terms: Pick<Question, "showsKeyPoints" | "sendsDrafts" | "minWords" | "maxWords">;
}

/** A field that `changes` leaves out keeps its value in `base`. */
export function questionFields(changes: QuestionChanges, base?: Question): QuestionFields {
  const kept = base && {
    ...base,
    ...base.current,
    keyPoints: keyPointsOf(base.current),
    deductions: deductionsOf(base.current),
    criteria: criteriaOf(base.current),
    scale: scaleOf(base.current),
    // Points that only mirrored the top score go on mirroring it.
    points: base.current.points === base.current.scaleMax ? null : base.current.points,
  };
  const { scale, points, keyPoints, deductions, criteria, ...rest } = parseInput(
    question,
    withChanges(kept, { ...changes, language: changes.language ?? undefined }),
  );
  const { showsKeyPoints, sendsDrafts, minWords, maxWords, ...asked } = rest;
  const { min, max, step } = wholeScale(criteria, scale);
  const items = itemsFrom(
    { keyPoints, deductions, criteria },
    { min, max },
    base?.current,
    changes.editKind === "NEW_QUESTION",
  );
  const worth = { scaleMin: min, scaleMax: max, scaleStep: step, points: points ?? max };
  return {
    version: { ...asked, items, ...worth },
    terms: { showsKeyPoints, sendsDrafts, minWords, maxWords },
  };
}

/** The same for one of an assignment's questions. Where there are several, a mistake says whose it is. */
export function listedQuestionFields(
  edits: readonly QuestionChanges[],
  position: number,
  base?: Question,
): QuestionFields {
  try {
    return questionFields(edits[position] ?? {}, base);
  } catch (error) {
    if (edits.length > 1 && (error instanceof AppError || error instanceof ModelError)) {
      error.message = `Question ${position + 1}: ${error.message}`;
    }
    throw error;
  }
}

function wholeScale(criteria: Parsed["criteria"], given: Parsed["scale"]) {
  const scales = criteria.map((row) => row.scale);
  scales.forEach((each) => checkScale(each));
  if (scales.length > 0) {
    const whole = {
      min: tidy(scales.reduce((sum, { min }) => sum + min, 0)),
      max: tidy(scales.reduce((sum, { max }) => sum + max, 0)),
      step: commonStep(scales.map(({ step }) => step)),
    };
    if (isUsable(whole)) return whole;
    throw new AppError(
      "INVALID_INPUT",
      `The criteria's steps (${scales.map(({ step }) => step).join(", ")}) have no sum with a usable step. Choose steps such as 1, 0.5 or 0.25.`,
    );
  }
  if (!given) throw new AppError("INVALID_INPUT", "Give the question a scale, or criteria.");
  checkScale(given);
  return given;
}

function isUsable(whole: Scale): boolean {
  try {
    checkScale(whole);
    return true;
  } catch {
    return false;
  }
}

/** The greatest step that divides every criterion's, so that each sum of scores is on the scale. */
function commonStep(steps: number[]): number {
  const divisor = (a: number, b: number): number => (b < 1e-6 ? a : divisor(b, tidy(a % b)));
  return steps.reduce(divisor);
}
