/** The shapes that are checked both in a caller's options and in a model file. */
import { z } from "zod";
import { MAX_TEXT_LENGTH, MAX_WRONG_IDEAS } from "./question.js";

export const floats = z.custom<Float32Array>((value) => value instanceof Float32Array);
export const integers = z.custom<Uint32Array>((value) => value instanceof Uint32Array);

export const lineSchema = z.object({ slope: z.number(), offset: z.number() });
export const scaleSchema = z.object({ min: z.number(), max: z.number(), step: z.number() });
const text = z.string().max(MAX_TEXT_LENGTH);
const id = z.string().min(1).optional();

export const questionSchema = z.object({
  kind: z.enum(["short-answer", "essay"]),
  text: text.optional(),
  sourceText: z.string().optional(),
  guidance: text.optional(),
  references: z.array(text).optional(),
  keyPoints: z.array(z.object({ id, text, weight: z.number().nonnegative() })).optional(),
  fullWeight: z.number().positive().optional(),
  deductions: z.array(z.object({ id, text, points: z.number().positive() })).optional(),
  wrongIdeas: z.array(text).max(MAX_WRONG_IDEAS).optional(),
  tolerance: z.number().min(0).max(1).optional(),
  criteria: z
    .array(
      z.object({
        id,
        name: z.string(),
        description: z.string().optional(),
        scale: scaleSchema,
        levels: z.array(z.object({ score: z.number(), descriptor: z.string() })).optional(),
      }),
    )
    .optional(),
});
