// From the rows of an edit to the items that are stored.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { nearestStep } from "../../models/scale.js";
import { AppError } from "../runtime/errors.js";
import { criteriaOf, type Item, itemsOf, rubricOf, type Scaled } from "./rubric.js";
import { tidy } from "./scale.js";

export const filled = (max: number) => z.string().trim().min(1).max(max);
export const amount = z.number().min(0).max(1_000_000);
export const scale = z.object({ min: amount, max: amount, step: z.number().positive() });

const unlessNull = <Value>(value: Value | null | undefined) => value ?? undefined;
const identity = { id: z.string().nullish(), merges: z.array(z.string()).max(50).nullish() };
const points = amount.positive();

const keyPoint = z.object({
  ...identity,
  text: filled(2_000),
  weight: z.number().positive().max(1_000),
  points: points.nullish().transform(unlessNull).optional(),
});
const deduction = z.object({ ...identity, text: filled(2_000), points });
const criterion = z
  .object({
    ...identity,
    name: filled(200),
    description: z.string().max(5_000).nullish().transform(unlessNull).optional(),
    scale,
    levels: z
      .array(z.object({ score: amount, descriptor: z.string().trim().max(2_000) }))
      .max(21)
      .nullish()
      .transform((rows) => (rows?.length ? rows.toSorted((a, b) => a.score - b.score) : undefined))
      .optional(),
  })
  .refine(
    ({ scale, levels }) =>
      !levels ||
      (levels[0]?.score === scale.min &&
        levels.at(-1)?.score === scale.max &&
        new Set(levels.map(({ score }) => score)).size === levels.length &&
        levels.every(({ score }) => nearestStep(scale, score) === score)),
    {
      path: ["levels"],
      error: "must each be a different step of the scale, and include its lowest and top scores",
    },
  );

export const itemRows = {
  keyPoints: z.array(keyPoint).max(50).default([]),
  deductions: z.array(deduction).max(50).default([]),
  criteria: z
    .array(criterion)
    .max(12)
    .refine((rows) => new Set(rows.map(({ name }) => name)).size === rows.length, {
      error: "Each criterion needs a name of its own.",
    })
    .default([]),
};

export type ItemRows = { [List in keyof typeof itemRows]: z.output<(typeof itemRows)[List]> };

interface Row {
  id?: string | null;
  merges?: string[] | null;
  text?: string;
  name?: string;
}

const newId = () => randomBytes(8).toString("hex");
const wordsOf = ({ text, name }: Row) => text ?? name;

/**
 * Gives each edited row its id. A null id makes a new item. One that is left out goes to the
 * earlier item with the same words or, if the list is as long as before, to the one in its place.
 */
function identify<Edited extends Row>(edited: Edited[], earlier: Item[] | undefined) {
  const free = new Set(earlier);
  const take = (item?: Item) => (item && free.delete(item) ? item : undefined);
  const named = (id: string) => {
    const taken = take(earlier?.find((item) => item.id === id));
    if (taken || !earlier) return taken;
    throw new AppError(
      "INVALID_INPUT",
      "A rubric item's id is listed twice, or is not one of this question's.",
    );
  };
  const byId = edited.map(({ id }) => (id == null ? undefined : named(id)));
  const absorbed = edited.map(({ merges }) => merges?.flatMap((id) => named(id) ?? []) ?? []);
  const byWords = edited.map((row, place) =>
    row.id === undefined
      ? take([...free].find((other) => wordsOf(other) === wordsOf(row)))
      : byId[place],
  );
  return edited.map((row, place) => {
    const isInPlace = row.id === undefined && edited.length === earlier?.length;
    const old = byWords[place] ?? (isInPlace ? take(earlier[place]) : undefined);
    const merged = [
      ...(old?.merged ?? []),
      ...(absorbed[place] ?? []).flatMap((item) => [item.id, ...(item.merged ?? [])]),
    ];
    const displaces = old?.kind === "point" ? old.displaces : undefined;
    return { ...row, id: old?.id ?? newId(), ...(merged.length > 0 && { merged }), displaces };
  });
}

function isSameList(a: object[], b: object[]): boolean {
  const marked = ["text", "weight", "points", "name", "scale", "min", "max", "step"];
  return JSON.stringify(a, marked) === JSON.stringify(b, marked);
}

/** A new question's rows are not the old ones under other names, so no mark may follow them. */
export function itemsFrom(
  rows: ItemRows,
  { min: scaleMin, max: scaleMax }: { min: number; max: number },
  earlier: Scaled | undefined,
  isNewQuestion: boolean,
): Item[] {
  const listed = (kind: Item["kind"], edited: Row[]) => {
    const before = earlier && itemsOf(earlier).filter((item) => item.kind === kind);
    const follows = before && (!isNewQuestion || isSameList(edited, before));
    return identify(edited, follows ? before : undefined).map((item) => ({ ...item, kind }));
  };
  const items = [
    ...listed("point", rows.keyPoints),
    ...listed("deduction", rows.deductions),
    ...listed("criterion", rows.criteria),
  ];
  const edited = { scaleMin, scaleMax, items };
  const settled = earlier ? withDisplacing(rescaled(edited, earlier), earlier) : edited;
  // As JSON gives them back, so that an edit that changes nothing equals what is stored.
  return itemsOf({ items: JSON.parse(JSON.stringify(settled.items)) as unknown });
}

/**
 * A new top score alone keeps each mark's share, so the points that items add or cost follow it. Not
 * so beside criteria, or where it only makes room for key points that the old top score cut off.
 */
function rescaled(edited: Scaled, earlier: Scaled): Scaled {
  const worths = (version: Scaled) =>
    JSON.stringify(rubricOf(version).points.map(({ id, worth }) => [id, tidy(worth)]));
  const { scale, criteria, points: all } = rubricOf(edited);
  const isAlone =
    edited.scaleMax !== earlier.scaleMax &&
    criteria.length + criteriaOf(earlier).length === 0 &&
    worths({ ...earlier, items: edited.items }) === worths(earlier);
  if (!isAlone) return edited;

  const ownPoints = (items: Item[]) =>
    tidy(items.reduce((sum, item) => sum + (item.kind === "point" ? (item.points ?? 0) : 0), 0));
  const makesRoom = ownPoints(all) === tidy(scale.max - scale.min);
  const items = itemsOf(edited).map((item, place, listed) => {
    if (item.kind === "criterion" || item.points === undefined) return item;
    if (!makesRoom) return { ...item, points: (item.points * edited.scaleMax) / earlier.scaleMax };
    const wasCutOff = ownPoints(listed.slice(0, place)) >= earlier.scaleMax - earlier.scaleMin;
    return item.kind === "point" && wasCutOff ? { ...item, displaces: true } : item;
  });
  return { ...edited, items };
}

/** Marks the new key points, if they leave the earlier ones less of the scale than those had. */
function withDisplacing(edited: Scaled, earlier: Scaled): Scaled {
  const isOld = ({ id }: Item) => itemsOf(earlier).some((item) => item.id === id);
  const oldShareIn = (version: Scaled) => {
    const { scale, points: all } = rubricOf(version);
    const worth = all.reduce((sum, item) => sum + (isOld(item) ? Math.max(0, item.worth) : 0), 0);
    return tidy(Math.min(1, worth / (scale.max - scale.min)));
  };
  if (oldShareIn(edited) >= oldShareIn(earlier)) return edited;
  const items = itemsOf(edited).map((item) =>
    item.kind === "point" && !isOld(item) ? { ...item, displaces: true } : item,
  );
  return { ...edited, items };
}
