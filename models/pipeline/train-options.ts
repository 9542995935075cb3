/** Checks what a caller asks to have trained, before any work is done. */
import { availableParallelism } from "node:os";
import { z } from "zod";
import { ModelError, type ModelErrorCode } from "../errors.js";
import { isConstant } from "../evaluation/moments.js";
import { DEFAULT_LANGUAGE, findLanguage, type Language } from "../language/index.js";
import type { MarkedAnswer, Member } from "../members/member.js";
import { MEMBERS, scorersAmong } from "../members/registry.js";
import type { TrainOptions } from "../model.js";
import {
  MAX_TEXT_LENGTH,
  type Example,
  type Question,
  type Scale,
  type ScaledQuestion,
} from "../question.js";
import { asAnswer } from "../readings/batch.js";
import { markFor } from "../rubric/criteria.js";
import { rubricOf, withItemIds } from "../rubric/items.js";
import { checkScale, inferScale } from "../scale.js";
import { questionSchema } from "../schemas.js";
import { asksForPhrase } from "./phrase.js";

const ROUNDING = 1e-6;

const examplesSchema = z
  .array(
    z.object({
      id: z.string().optional(),
      text: z.string(),
      score: z.number(),
      criteria: z.record(z.string(), z.number()).optional(),
      points: z.record(z.string(), z.boolean()).optional(),
    }),
  )
  .default([]);

const settingsSchema = z.object({
  language: z.string().default(DEFAULT_LANGUAGE.tag),
  preset: z.literal("paper").optional(),
  judgeExamplesFrom: z.int().nonnegative().optional(),
  epochs: z.int().positive().optional(),
  threads: z.int().positive().default(availableParallelism),
  seed: z.int().default(1),
});

function parse<T>(schema: z.ZodType<T>, value: unknown, code: ModelErrorCode): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new ModelError(code, `Check ${z.core.toDotPath(path)}. ${message}.`);
}

export function checkOptions(options: TrainOptions, registry: readonly Member[] = MEMBERS) {
  const scorer = z.enum(Object.keys(scorersAmong(registry))).default("auto");
  const settings = parse(settingsSchema.extend({ scorer }), options, "INVALID_OPTION");
  const { question } = parse(z.object({ question: questionSchema }), options, "INVALID_OPTION");
  const { examples, dev } = parse(
    z.object({ examples: examplesSchema, dev: examplesSchema }),
    options,
    "INVALID_EXAMPLES",
  );
  const scale = scaleOf({ ...question, scale: options.question.scale }, [...examples, ...dev]);
  const scaled: ScaledQuestion = withItemIds({ ...question, scale });
  const rubric = rubricOf(scaled);
  if (new Set(rubric.map(({ id }) => id)).size < rubric.length) {
    throw new ModelError("INVALID_OPTION", "Each item of the rubric needs an id of its own.");
  }
  const identify = (rows: Example[], prefix: string) =>
    rows.map((row, index) =>
      checkExample({ ...row, id: row.id ?? prefix + String(index + 1) }, scaled),
    );
  const marked = identify(examples, "");
  return {
    ...options,
    ...settings,
    registry,
    language: languageOf(settings.language),
    question: scaled,
    rubric,
    examples: marked,
    dev: identify(dev, "dev-"),
    isPhrase: asksForPhrase(scaled, marked),
    hasEqualMarks: isConstant(marked.map(({ score }) => score)),
    hasJudge: options.resources?.judge !== undefined,
    resources: options.resources ?? {},
  };
}

export type CheckedOptions = ReturnType<typeof checkOptions>;

export function languageOf(tag: string): Language {
  const language = findLanguage(tag);
  if (language) return language;
  throw new ModelError(
    "INVALID_OPTION",
    `"${tag}" is not a language. Give a BCP 47 tag, such as en, de or pt-BR.`,
  );
}

function scaleOf({ scale, criteria = [] }: Question, examples: Example[]): Scale {
  if (scale) checkScale(scale);
  if (criteria.length === 0) return scale ?? inferScale(examples.map(({ score }) => score));

  if (new Set(criteria.map(({ name }) => name)).size < criteria.length) {
    throw new ModelError("INVALID_OPTION", "Each criterion needs a name of its own.");
  }
  const scales = criteria.map((criterion) => criterion.scale);
  scales.forEach(checkScale);
  const min = scales.reduce((sum, each) => sum + each.min, 0);
  const max = scales.reduce((sum, each) => sum + each.max, 0);
  if (!scale) {
    const firstSteps = scales.map((each) => min + each.step);
    return inferScale(firstSteps, { min, max });
  }
  if (Math.abs(scale.min - min) > ROUNDING || Math.abs(scale.max - max) > ROUNDING) {
    throw new ModelError(
      "INVALID_SCALE",
      `The criteria sum to a scale of ${min} to ${max}, but the question's is ${scale.min} to ${scale.max}.`,
    );
  }
  return scale;
}

function checkExample(example: Example & { id: string }, question: ScaledQuestion): MarkedAnswer {
  const name = `Example ${example.id}`;
  checkLength(example.text, name);
  const checkMark = (mark: number | undefined, { min, max }: Scale, what: string) => {
    if (mark === undefined || (mark >= min - ROUNDING && mark <= max + ROUNDING)) return;
    throw new ModelError(
      "INVALID_EXAMPLES",
      `${name} has ${what} of ${mark}, which is outside the scale of ${min} to ${max}.`,
    );
  };
  checkMark(example.score, question.scale, "a mark");
  for (const criterion of question.criteria ?? []) {
    checkMark(markFor(example, criterion.name), criterion.scale, `a mark for ${criterion.name}`);
  }
  return { ...example, ...asAnswer(example.text) };
}

export function checkLength(answer: string, name: string): void {
  if (answer.length <= MAX_TEXT_LENGTH) return;
  throw new ModelError(
    "TEXT_TOO_LONG",
    `${name} has ${answer.length} characters, and at most ${MAX_TEXT_LENGTH} can be scored.`,
  );
}
