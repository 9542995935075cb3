import { z } from "zod";
import { keepShare } from "../../models/scale.js";
import { type ItemScores, itemTotal } from "./item-total.js";
import { criteriaOf, type Criterion, type Rubric, rubricOf, type Scaled } from "./rubric.js";
import { tidy } from "./scale.js";

/** A total and, unless it is a bare one, the verdict on each item. */
export interface Score {
  score: number;
  itemScores: ItemScores | null;
}

/** A stored score, with the version that it was given on. */
export interface GivenScore {
  score: number;
  itemScores: unknown;
  version: Scaled;
}

const storedItemScores = z.record(z.string(), z.number()).nullable();

/**
 * The one place where a score moves between versions. Each criterion keeps its level or its share of
 * its own top score, the adjustment its share, each point keeps its verdict, and the total follows from them. A total
 * that they no longer give keeps its own share. So the result may fall between steps, or below a
 * lowest score that was raised.
 */
export function convert({ score, itemScores, version }: GivenScore, target: Scaled): Score {
  const shareOf = (value: number) => keepShare(value, version.scaleMax, target.scaleMax);
  const given = storedItemScores.parse(itemScores);
  if (!given || Object.keys(given).length === 0) return { score: shareOf(score), itemScores: null };

  const [from, to] = [rubricOf(version), rubricOf(target)];
  const carried = carry(given, from, to);
  const [before, after] = [itemTotal(from, given), itemTotal(to, carried)];
  if (after && after.basis === (before?.basis ?? "CRITERIA")) {
    const adjusted = after.total + shareOf(before ? score - before.total : 0);
    const lowest = Math.min(to.scale.min, after.total);
    return {
      score: tidy(Math.min(to.scale.max, Math.max(lowest, adjusted))),
      itemScores: Object.keys(carried).length > 0 ? carried : null,
    };
  }
  const awaitsCriterion = !after && Object.keys(carried).length > 0;
  return { score: shareOf(score), itemScores: awaitsCriterion ? carried : null };
}

/** A marker chose a level for its words, so the mark goes with those, or else with its place. */
function sameLevel(
  score: number,
  { levels: from = [] }: Criterion,
  { levels: to = [] }: Criterion,
) {
  const place = from.findIndex((level) => level.score === score);
  const words = from[place]?.descriptor;
  const inPlace = from.length === to.length ? to[place] : undefined;
  if (!words || inPlace?.descriptor === words) return inPlace?.score;
  return (to.find(({ descriptor }) => descriptor === words) ?? inPlace)?.score;
}

function carry(given: ItemScores, from: Rubric, to: Rubric): ItemScores {
  const sourcesOf = <Old extends { id: string }>(
    { id, merged = [] }: { id: string; merged?: string[] },
    old: Old[],
  ) => old.filter((item) => [id, ...merged].includes(item.id) && item.id in given);
  const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

  const criteria = to.criteria.flatMap((item) => {
    const sources = sourcesOf(item, from.criteria);
    const earned = total(sources.map(({ id }) => given[id] ?? 0));
    const top = total(sources.map(({ scale }) => scale.max));
    const [first, ...others] = sources;
    if (!first) return [];
    const level = others.length === 0 ? sameLevel(earned, first, item) : undefined;
    return [[item.id, level ?? keepShare(earned, top, item.scale.max)] as const];
  });
  const points = to.points.flatMap((item) => {
    const sources = sourcesOf(item, from.points);
    return sources.length > 0
      ? [[item.id, Number(sources.some(({ id }) => given[id]))] as const]
      : [];
  });
  return Object.fromEntries([...criteria, ...points]);
}

/** What a score has beyond what its verdicts give. */
export function adjustmentOf({ score, itemScores }: Score, version: Scaled): number {
  const items = itemScores && itemTotal(rubricOf(version), itemScores);
  return items ? tidy(score - items.total) : 0;
}

/** The scores of a version's criteria, in its order and under its names. */
export function byCriterion({ itemScores }: Score, version: Scaled) {
  return criteriaOf(version).flatMap(({ id, name }) => {
    const score = itemScores?.[id];
    return score === undefined ? [] : [{ id, name, score }];
  });
}

/** A version's key points and deductions that a score has a verdict on, in its order. */
export function byPoint({ itemScores }: Score, version: Scaled) {
  return rubricOf(version).points.flatMap((point) => {
    const verdict = itemScores?.[point.id];
    return verdict === undefined ? [] : [{ ...point, met: verdict > 0 }];
  });
}
