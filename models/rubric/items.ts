/** A question's key points, deductions and criteria, as one list of items with stable ids. */
import type { Criterion, Deduction, KeyPoint, Question } from "../question.js";

/** Something that an answer says or does not. */
export interface PointItem extends KeyPoint {
  kind: "point";
  id: string;
}

export interface DeductionItem extends Deduction {
  kind: "deduction";
  id: string;
}

/** A part of the score, with a scale of its own. */
export interface CriterionItem extends Criterion {
  kind: "criterion";
  id: string;
}

export type RubricItem = PointItem | DeductionItem | CriterionItem;

function identified<Item extends { id?: string }>(
  items: readonly Item[],
  kind: RubricItem["kind"],
) {
  return items.map((item, index) => ({ ...item, id: item.id ?? `${kind}-${index + 1}` }));
}

/** The question with an id for each item that has none, by its position. */
export function withItemIds<Given extends Question>(question: Given): Given {
  const { keyPoints, deductions, criteria } = question;
  return {
    ...question,
    ...(keyPoints && { keyPoints: identified(keyPoints, "point") }),
    ...(deductions && { deductions: identified(deductions, "deduction") }),
    ...(criteria && { criteria: identified(criteria, "criterion") }),
  };
}

/** The points, the deductions and then the criteria, each in the question's order. */
export function rubricOf({
  keyPoints = [],
  deductions = [],
  criteria = [],
}: Question): RubricItem[] {
  return [
    ...identified(keyPoints, "point").map((point) => ({ ...point, kind: "point" as const })),
    ...identified(deductions, "deduction").map((each) => ({ ...each, kind: "deduction" as const })),
    ...identified(criteria, "criterion").map((each) => ({ ...each, kind: "criterion" as const })),
  ];
}

export function pointsIn(rubric: readonly RubricItem[]): PointItem[] {
  return rubric.filter((item) => item.kind === "point");
}

export function deductionsIn(rubric: readonly RubricItem[]): DeductionItem[] {
  return rubric.filter((item) => item.kind === "deduction");
}

export function criteriaIn(rubric: readonly RubricItem[]): CriterionItem[] {
  return rubric.filter((item) => item.kind === "criterion");
}
