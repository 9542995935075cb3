/** Brings together what the members found of each rubric item. */
import { mean } from "../evaluation/moments.js";
import type { KeyPointMatch, Verdict } from "../prediction.js";
import type { PointItem } from "./items.js";

const MET_FROM = 0.5;

/** One member's verdicts on one answer, by item id. It leaves out an item that it cannot judge. */
export type Verdicts = ReadonlyMap<string, Verdict>;

/** The members' mean probability, with the evidence of the surest that has any. */
export function verdictOn(id: string, byMember: readonly Verdicts[]): Verdict | undefined {
  const given = byMember
    .flatMap((verdicts) => verdicts.get(id) ?? [])
    .sort((a, b) => b.probability - a.probability);
  if (given.length === 0) return undefined;
  const probability = mean(given.map((each) => each.probability));
  const isAgreed = given.every((each) => each.probability >= MET_FROM === probability >= MET_FROM);
  return {
    probability,
    isSure: isAgreed && given.some(({ isSure }) => isSure),
    contradicted: given.some(({ contradicted }) => contradicted),
    evidence: given.find(({ evidence }) => evidence)?.evidence ?? null,
  };
}

export function matchKeyPoints(
  points: readonly PointItem[],
  byMember: readonly Verdicts[],
): KeyPointMatch[] {
  return points.flatMap(({ id, text }, index) => {
    const verdict = verdictOn(id, byMember);
    if (!verdict) return [];
    const { isSure = false, contradicted = false } = verdict;
    const met = verdict.probability >= MET_FROM && !contradicted;
    return {
      id,
      index,
      text,
      met,
      strength: verdict.probability,
      isSure,
      contradicted,
      evidence: met || contradicted ? verdict.evidence : null,
    };
  });
}
