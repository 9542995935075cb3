/** What a model's members make of each key point and deduction, as the markers have corrected it. */
import type { KeyPointMatch } from "../prediction.js";
import type { Batch } from "../readings/batch.js";
import { deductionsIn, pointsIn, type RubricItem } from "../rubric/items.js";
import { matchKeyPoints, type Verdicts } from "../rubric/verdicts.js";
import { verdictsOf, type OpenMember } from "./open-member.js";

export interface ItemFindings {
  byMember: Verdicts[];
  keyPoints: KeyPointMatch[];
  deductions: KeyPointMatch[];
}

const correctionsOf = (members: readonly OpenMember[]) =>
  members.flatMap(({ runs }) => [...(runs[0]!.pointCorrections ?? [])]);

export const hasLearnedPoints = (members: readonly OpenMember[]): boolean =>
  correctionsOf(members).length > 0;

export async function findItems(
  members: readonly OpenMember[],
  rubric: readonly RubricItem[],
  batch: Batch,
): Promise<ItemFindings[]> {
  const corrections = batch.texts.map(() => new Map<string, number>());
  for (const [id, correction] of correctionsOf(members)) {
    for (const [index, value] of (await correction.predict(batch)).entries()) {
      // The marks' average correction must not find a point in a blank.
      if (batch.texts[index] !== "") corrections[index]!.set(id, value);
    }
  }
  return (await verdictsOf(members, batch)).map((byMember, index) => ({
    byMember,
    keyPoints: matchKeyPoints(pointsIn(rubric), byMember, corrections[index]),
    deductions: matchKeyPoints(deductionsIn(rubric), byMember, corrections[index]),
  }));
}

export function pointsOf({ keyPoints, deductions }: ItemFindings): Record<string, boolean> {
  return Object.fromEntries([...keyPoints, ...deductions].map(({ id, met }) => [id, met]));
}
