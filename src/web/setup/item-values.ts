// A rubric's items as the form has them.
import type { Scale } from "../../../models/question.js";
import { inferScale, nearestStep } from "../../../models/scale.js";
import { worthsOf } from "../../questions/item-total.js";
import type { QuestionInput, QuestionSetupFragment } from "../generated/graphql.js";

/** Numbers stay as they were typed until the form is sent. */
export type ScaleValues = Record<keyof Scale, string>;

interface Row {
  /** An item that has none yet is a new one, whatever its words. */
  savedId: string | null;
  /** The ids of the saved items that it takes in, with spaces between. */
  merges?: string;
}

export interface CriterionValues extends Row {
  name: string;
  description: string;
  scale: ScaleValues;
  levels?: { score: string; text: string }[];
}

export interface ItemValues {
  keyPoints: (Row & { text: string; weight: string })[];
  /** Whether a key point's weight is what it adds, and not its share of the scale. */
  byPoints: boolean;
  deductions: (Row & { text: string; weight: string })[];
  criteria: CriterionValues[];
  scale: ScaleValues;
}

export const isFilled = (text: string) => text.trim() !== "";

function scaleValues({ min, max, step }: Scale): ScaleValues {
  return { min: String(min), max: String(max), step: String(step) };
}

function scaleInput({ min, max, step }: ScaleValues): Scale {
  return { min: Number(min), max: Number(max), step: Number(step) };
}

/** A criterion with levels runs from its lowest to its highest, and keeps its step if they fit it. */
export function scaleOfCriterion({ scale, levels = [] }: CriterionValues): Scale {
  const scores = levels.map(({ score }) => Number(score));
  if (new Set(scores).size < 2) return scaleInput(scale);
  const kept = { min: Math.min(...scores), max: Math.max(...scores), step: Number(scale.step) };
  const steps = (kept.max - kept.min) / kept.step;
  const fits =
    Math.abs(steps - Math.round(steps)) < 1e-9 &&
    scores.every((score) => nearestStep(kept, score) === score);
  if (fits) return kept;
  try {
    return inferScale(scores);
  } catch {
    // The server says what is wrong with them.
    return kept;
  }
}

export function topOf({ criteria, scale }: ItemValues): number {
  if (criteria.length === 0) return Number(scale.max);
  return criteria.reduce((sum, criterion) => sum + scaleOfCriterion(criterion).max, 0);
}

/** What each key point adds, as the form stands. */
export function worthsIn({ keyPoints, byPoints, criteria, scale }: ItemValues): number[] {
  const weights = keyPoints.map(({ text, weight }) => (isFilled(text) ? Number(weight) : 0));
  if (byPoints) return weights;
  const range = criteria.length > 0 ? 0 : Number(scale.max) - Number(scale.min);
  return worthsOf(
    weights.map((weight) => ({ weight })),
    range,
  );
}

export function itemValues(question: QuestionSetupFragment): ItemValues {
  const byPoints = question.keyPoints.some(({ points }) => points !== null);
  return {
    byPoints,
    keyPoints: question.keyPoints.map(({ id, text, weight, worth }) => ({
      savedId: id,
      text,
      weight: String(byPoints ? worth : weight),
    })),
    deductions: question.deductions.map(({ id, text, points }) => ({
      savedId: id,
      text,
      weight: String(points),
    })),
    criteria: question.criteria.map(({ id, name, description, scale, levels }) => ({
      savedId: id,
      name,
      description: description ?? "",
      scale: scaleValues(scale),
      levels: levels.map(({ score, descriptor }) => ({ score: String(score), text: descriptor })),
    })),
    scale: scaleValues(question.scale),
  };
}

/** Points that were added and left empty are dropped. */
export function itemInput(
  values: ItemValues,
): Pick<QuestionInput, "keyPoints" | "deductions" | "criteria" | "scale"> {
  const identity = ({ savedId, merges }: Row) => ({
    id: savedId,
    merges: merges?.split(" ").filter(Boolean) ?? [],
  });
  return {
    keyPoints: values.keyPoints
      .filter(({ text }) => isFilled(text))
      .map((row) => ({
        ...identity(row),
        text: row.text,
        [values.byPoints ? "points" : "weight"]: Number(row.weight),
      })),
    deductions: values.deductions
      .filter(({ text }) => isFilled(text))
      .map((row) => ({ ...identity(row), text: row.text, points: Number(row.weight) })),
    criteria: values.criteria.map((row) => ({
      ...identity(row),
      name: row.name,
      description: row.description || null,
      scale: scaleOfCriterion(row),
      levels:
        row.levels?.map(({ score, text }) => ({ score: Number(score), descriptor: text })) ?? [],
    })),
    scale: scaleInput(values.scale),
  };
}
