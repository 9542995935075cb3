/** Brings together what the members found of each rubric item. */
import { mean } from "../evaluation/moments.js";
import type { KeyPointMatch, Verdict } from "../prediction.js";
import type { Example } from "../question.js";
import type { RubricItem } from "./items.js";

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

/** The marks have the last word, and a verdict that they overturn is neither sure nor shown by a passage. */
function corrected(
  verdict: Verdict | undefined,
  correction: number | undefined,
): Verdict | undefined {
  if (correction === undefined) return verdict;
  const before = verdict?.probability ?? 0;
  const probability = Math.min(1, Math.max(0, before + correction));
  const stands = probability >= MET_FROM === before >= MET_FROM;
  return stands && verdict
    ? { ...verdict, probability }
    : { probability, evidence: null, contradicted: verdict?.contradicted };
}

/** `corrections` are what the markers' own verdicts add to each item's probability. */
export function matchKeyPoints(
  points: readonly { id: string; text: string }[],
  byMember: readonly Verdicts[],
  corrections?: ReadonlyMap<string, number>,
): KeyPointMatch[] {
  return points.flatMap(({ id, text }, index) => {
    const verdict = corrected(verdictOn(id, byMember), corrections?.get(id));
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

/**
 * What there is to learn of each point: by the examples' positions, how far the marker's verdict
 * is from the members'. Points that were judged in the same examples come together.
 */
export function verdictResiduals(
  rubric: readonly RubricItem[],
  examples: readonly Example[],
  verdicts: readonly Verdicts[][],
): { rows: number[]; ids: string[]; targets: number[][] }[] {
  const groups = new Map<string, { rows: number[]; ids: string[]; targets: number[][] }>();
  for (const { id, kind } of rubric) {
    const rows = [...examples.keys()].filter((row) => examples[row]!.points?.[id] !== undefined);
    if (kind === "criterion" || rows.length === 0) continue;
    const group = groups.get(rows.join()) ?? { rows, ids: [], targets: [] };
    group.ids.push(id);
    group.targets.push(
      examples.map(
        ({ points }, row) =>
          Number(points?.[id] ?? 0) - (verdictOn(id, verdicts[row]!)?.probability ?? 0),
      ),
    );
    groups.set(rows.join(), group);
  }
  return [...groups.values()];
}
