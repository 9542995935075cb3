/** A member's fitted runs as one estimator, held to what the member declared. */
import { blend, withDefault } from "../blend/blend.js";
import type { Estimator } from "../blend/estimator.js";
import type { FittedMember, Member } from "../members/member.js";
import type { Scale } from "../question.js";
import type { Batch } from "../readings/batch.js";
import type { Verdicts } from "../rubric/verdicts.js";

export interface OpenMember {
  member: Member;
  inPrior: boolean;
  runs: FittedMember[];
}

/** What stands for an estimate where there is none. */
export const middleOf = ({ min, max }: Scale): number => (min + max) / 2;

export function estimatorOf(
  { member, runs }: Omit<OpenMember, "inPrior">,
  scale: Scale,
): Estimator<null> {
  return blend(runs.map((run) => [1, checked(member, run, scale)]));
}

export function priorOf(members: readonly OpenMember[], scale: Scale): Estimator | null {
  const priors = members.filter(({ inPrior }) => inPrior);
  if (priors.length === 0) return null;
  return withDefault(blend(priors.map((each) => [1, estimatorOf(each, scale)])), middleOf(scale));
}

/** For each text, the verdicts of each member that gives any. */
export async function verdictsOf(
  members: readonly OpenMember[],
  batch: Batch,
): Promise<Verdicts[][]> {
  const byMember: Verdicts[][] = [];
  for (const { runs } of members) {
    const verdicts = await runs[0]!.verdicts?.(batch);
    if (verdicts) byMember.push(verdicts);
  }
  return batch.texts.map((_, index) => byMember.map((verdicts) => verdicts[index]!));
}

function checked(
  { name, explanation }: Member,
  fitted: FittedMember,
  scale: Scale,
): Estimator<null> {
  // A gap or a NaN would otherwise pass for an abstention, or for a score.
  async function predict(batch: Batch) {
    const estimates = await fitted.predict(batch);
    if (batch.texts.some((_, at) => estimates[at] !== null && !Number.isFinite(estimates[at]))) {
      throw new Error(`The member ${name} gave neither an estimate nor an abstention.`);
    }
    return estimates;
  }
  if (explanation !== "none") {
    if (!fitted.explain)
      throw new Error(`The member ${name} declares explanations, and gives none.`);
    return { predict, explain: fitted.explain.bind(fitted) };
  }

  const baseline = middleOf(scale);
  const asFeature = (value: number) => ({
    baseline,
    spans: [],
    features: [{ name, value, contribution: value - baseline }],
    attention: [],
  });
  return {
    predict,
    explain: async (batch) =>
      (await predict(batch)).map((each) => (each === null ? null : asFeature(each))),
  };
}
