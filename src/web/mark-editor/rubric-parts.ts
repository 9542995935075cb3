// A question's rubric as the marker's form has it.
import type { Scale } from "../../../models/question.js";
import { nearestStep, stepsOf } from "../../../models/scale.js";
import type { StaffQuestionFragment as Question } from "../generated/graphql.js";
import { formatNumber } from "../text/format.js";

/** What gets a score of its own: each criterion, or else the whole answer. */
export interface Part {
  id: string | null;
  name: string;
  description?: string | null;
  scale: Scale;
  levels: { score: number; descriptor: string }[];
}

/** A key point or a deduction. A deduction's worth is negative. */
export interface Point {
  id: string;
  text: string;
  worth: number;
  merged: string[] | null;
}

const MOST_BUTTONS = 11;

export function pointsOf({ keyPoints, deductions }: Question): Point[] {
  return [...keyPoints, ...deductions.map((each) => ({ ...each, worth: -each.points }))];
}

export function hasItems(question: Question): boolean {
  return question.criteria.length + pointsOf(question).length > 0;
}

export function partsOf({ criteria, scale }: Question, isTotal: boolean): Part[] {
  return isTotal ? [{ id: null, name: "Score", scale, levels: [] }] : criteria;
}

/** The scores to offer as buttons; null for a scale so fine that a score is better typed. */
export function levelsOf({ scale, levels }: Part): Part["levels"] | null {
  if (levels.length > 0) return levels;
  return (scale.max - scale.min) / scale.step < MOST_BUTTONS
    ? stepsOf(scale).map((score) => ({ score, descriptor: "" }))
    : null;
}

/** Changes when the same typed scores would mean something else. */
export function scalesOf({ criteria, scale }: Question): string {
  const parts = criteria.length > 0 ? criteria : [{ id: "Score", scale }];
  return JSON.stringify(parts.map((part) => [part.id, part.scale]));
}

export function isStep(scale: Scale, typed: string): boolean {
  return /^\d*\.?\d+$/.test(typed) && nearestStep(scale, Number(typed)) === Number(typed);
}

/** A score is one of the levels or steps, or one that an earlier scale left `between` them. */
export function problemWith(
  { scale, levels }: Part,
  typed: string,
  between: string[],
): string | undefined {
  if (typed === "" || between.includes(typed)) return undefined;
  if (levels.length > 0) {
    const scores = levels.map(({ score }) => score);
    return isStep(scale, typed) && scores.includes(Number(typed))
      ? undefined
      : `${typed} is not one of its levels: ${scores.map(formatNumber).join(", ")}.`;
  }
  if (isStep(scale, typed)) return undefined;
  const [min, max, step] = [scale.min, scale.max, scale.step].map(formatNumber);
  return `${typed} is not on the scale, which runs from ${min ?? ""} to ${max ?? ""} in steps of ${step ?? ""}.`;
}
