// A rubric is a list of items. An item keeps its id through every edit, and scores name it by that.
import { z } from "zod";
import { worthsOf } from "./item-total.js";

const identity = {
  id: z.string(),
  /** The items that were merged into it. What was marked for them is marked for it. */
  merged: z.array(z.string()).optional(),
};
const point = z.object({
  ...identity,
  kind: z.literal("point"),
  text: z.string(),
  weight: z.number(),
  /** What it adds, in the scale's units. Without it, its weight gives it a share of the scale. */
  points: z.number().optional(),
  /** It was added later, and took its worth from the others. */
  displaces: z.boolean().optional(),
});
const deduction = z.object({
  ...identity,
  kind: z.literal("deduction"),
  text: z.string(),
  points: z.number(),
});
const criterion = z.object({
  ...identity,
  kind: z.literal("criterion"),
  name: z.string(),
  description: z.string().optional(),
  scale: z.object({ min: z.number(), max: z.number(), step: z.number() }),
  levels: z.array(z.object({ score: z.number(), descriptor: z.string() })).optional(),
});
const storedItems = z.array(z.discriminatedUnion("kind", [point, deduction, criterion]));

export type KeyPoint = z.infer<typeof point>;
export type Deduction = z.infer<typeof deduction>;
export type Criterion = z.infer<typeof criterion>;
export type Item = KeyPoint | Deduction | Criterion;

/** A key point or a deduction, with what it adds to the score. A deduction's is negative. */
export type Point = (KeyPoint | Deduction) & { worth: number };

interface HasItems {
  items: unknown;
}

/** Of a version, what gives a score its meaning. */
export interface Scaled extends HasItems {
  scaleMin: number;
  scaleMax: number;
}

export function itemsOf({ items }: HasItems): Item[] {
  return storedItems.parse(items);
}

export function keyPointsOf(version: HasItems): KeyPoint[] {
  return itemsOf(version).filter((item) => item.kind === "point");
}

export function deductionsOf(version: HasItems): Deduction[] {
  return itemsOf(version).filter((item) => item.kind === "deduction");
}

export function criteriaOf(version: HasItems): Criterion[] {
  return itemsOf(version).filter((item) => item.kind === "criterion");
}

export function rubricOf(version: Scaled) {
  const items = itemsOf(version);
  const scale = { min: version.scaleMin, max: version.scaleMax };
  const criteria = items.filter((item) => item.kind === "criterion");
  const keyPoints = items.filter((item) => item.kind === "point");
  const worths = worthsOf(keyPoints, criteria.length > 0 ? 0 : scale.max - scale.min);
  const points: Point[] = [
    ...keyPoints.map((item, place) => ({ ...item, worth: worths[place] ?? 0 })),
    ...items.flatMap((item) => (item.kind === "deduction" ? { ...item, worth: -item.points } : [])),
  ];
  return { scale, criteria, points };
}

export type Rubric = ReturnType<typeof rubricOf>;
