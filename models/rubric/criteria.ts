/**
 * Scores a rubric's criteria so that they sum to the grade. Each gets its share of the whole
 * score, plus a residual that the marks teach. The last criterion's residual cancels the others'.
 */
import { combine, constant } from "../blend/attribution.js";
import type { Line } from "../blend/line.js";
import type { Attribution, CriterionScore } from "../prediction.js";
import type { Example } from "../question.js";
import { stepsOf } from "../scale.js";
import type { CriterionItem } from "./items.js";

const NEAREST_STEPS_TRIED = 11;

const total = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);

/** For each criterion, the line that gives its share of a whole score. */
function sharesOf(criteria: readonly CriterionItem[]): Line[] {
  const min = total(criteria.map(({ scale }) => scale.min));
  const max = total(criteria.map(({ scale }) => scale.max));
  return criteria.map(({ scale }) => {
    const slope = (scale.max - scale.min) / (max - min);
    return { slope, offset: scale.min - slope * min };
  });
}

export function markFor({ criteria = {} }: Example, criterion: string): number | undefined {
  return Object.hasOwn(criteria, criterion) ? criteria[criterion] : undefined;
}

/**
 * What there is to learn: the examples that have a mark for every criterion, and for each criterion
 * but the last, how far each example's mark is from its share. Null if there is nothing.
 */
export function markedResiduals(
  criteria: readonly CriterionItem[],
  examples: readonly Example[],
): { rows: number[]; targets: number[][] } | null {
  const marks = examples.map((example) =>
    criteria.flatMap(({ name }) => markFor(example, name) ?? []),
  );
  const rows = [...marks.keys()].filter((row) => marks[row]!.length === criteria.length);
  if (criteria.length < 2 || rows.length === 0) return null;
  const residuals = marks.map((own) => residualsOf(criteria, own));
  return {
    rows,
    targets: criteria.slice(1).map((_, index) => residuals.map((own) => own[index]!)),
  };
}

/** For each criterion but the last, how far its mark is from its share of their total. */
export function residualsOf(
  criteria: readonly CriterionItem[],
  marks: readonly number[],
): number[] {
  return sharesOf(criteria)
    .slice(0, -1)
    .map(({ slope, offset }, index) => (marks[index] ?? 0) - offset - slope * total(marks));
}

export function attributeCriteria(
  criteria: readonly CriterionItem[],
  whole: Attribution,
  residuals: readonly Attribution[],
): Attribution[] {
  const allResiduals = [...residuals, combine(residuals.map((residual) => [-1, residual]))];
  return sharesOf(criteria).map(({ slope, offset }, index) =>
    combine([
      [1, constant(offset)],
      [slope, whole],
      [1, allResiduals[index] ?? constant(0)],
    ]),
  );
}

/** The steps that sum to `score`, or come nearest to it, and stray least from the estimates. */
export function scoreCriteria(
  criteria: readonly CriterionItem[],
  { score, rawScore }: Pick<CriterionScore, "score" | "rawScore">,
  residuals: readonly number[],
): CriterionScore[] {
  const allResiduals = [...residuals, -total(residuals)];
  const estimates = sharesOf(criteria).map(
    ({ slope, offset }, index) => offset + slope * rawScore + (allResiduals[index] ?? 0),
  );

  let bySum = new Map([[(0).toFixed(6), { steps: [] as number[], error: 0 }]]);
  for (const [index, { scale, levels }] of criteria.entries()) {
    const errorOf = (step: number) => (step - estimates[index]!) ** 2;
    const nearest = (levels?.length ? levels.map((level) => level.score) : stepsOf(scale))
      .sort((a, b) => errorOf(a) - errorOf(b))
      .slice(0, NEAREST_STEPS_TRIED);
    const next: typeof bySum = new Map();
    for (const earlier of bySum.values()) {
      for (const step of nearest) {
        const choice = { steps: [...earlier.steps, step], error: earlier.error + errorOf(step) };
        const sum = total(choice.steps).toFixed(6);
        if (choice.error < (next.get(sum)?.error ?? Infinity)) next.set(sum, choice);
      }
    }
    bySum = next;
  }
  const miss = ({ steps }: { steps: number[] }) => Math.abs(total(steps) - score);
  const { steps } = [...bySum.values()].reduce((best, other) =>
    miss(other) < miss(best) ? other : best,
  );
  return criteria.map(({ id, name }, index) => ({
    id,
    name,
    score: steps[index]!,
    rawScore: estimates[index]!,
  }));
}
