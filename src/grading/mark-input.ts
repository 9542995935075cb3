import { isDeepStrictEqual } from "node:util";
import { adjustmentOf, byCriterion, byPoint, convert } from "../questions/conversion.js";
import { type ItemScores, itemTotal } from "../questions/item-total.js";
import { type Rubric, rubricOf } from "../questions/rubric.js";
import { checkWithin, scaleOf, tidy } from "../questions/scale.js";
import type { QuestionVersion } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { StoredMark } from "./suggestions.js";

export interface GivenMark {
  score?: number | null;
  criteria?: { name: string; score: number }[] | null;
  /** The key points and deductions that the answer has. It is judged to have no other. */
  points?: string[] | null;
  adjustment?: number | null;
  /** Drops the standing mark's verdicts, even if `score` is what they give. */
  isTotal?: boolean | null;
}

const invalid = (message: string) => new AppError("INVALID_INPUT", message);

/** A mark is a bare total, or a verdict on the items, which with its adjustment then give the score. */
export function checkedMark(
  version: QuestionVersion,
  { score, criteria, points, adjustment }: GivenMark,
  which: string,
): { score: number; itemScores?: ItemScores } {
  const rubric = rubricOf(version);
  const verdicts = points ? pointVerdicts(rubric, points) : {};
  if (!criteria?.length && Object.keys(verdicts).length === 0) {
    if (score == null) throw invalid(`Give ${which} a score.`);
    if (adjustment) throw invalid("An adjustment goes with verdicts on the rubric's items.");
    checkWithin(scaleOf(version), score, `The score of ${which}`);
    return { score };
  }
  const itemScores = { ...criterionScores(rubric, criteria ?? [], which), ...verdicts };
  const total = tidy((itemTotal(rubric, itemScores)?.total ?? 0) + (adjustment ?? 0));
  if (score != null && tidy(score) !== total) {
    const parts = points || adjustment ? "items give" : "criteria sum to";
    throw invalid(`The score of ${which} is ${score}, but its ${parts} ${total}.`);
  }
  checkWithin(scaleOf(version), total, `With its adjustment, the score of ${which}`);
  return { score: total, itemScores };
}

function pointVerdicts({ points }: Rubric, met: string[]): ItemScores {
  if (met.some((id) => !points.some((point) => point.id === id))) {
    throw invalid("The question has no such key point or deduction. Check the ids in `points`.");
  }
  return Object.fromEntries(points.map(({ id }) => [id, Number(met.includes(id))]));
}

function criterionScores(
  { criteria }: Rubric,
  marks: NonNullable<GivenMark["criteria"]>,
  which: string,
): ItemScores {
  const scores = criteria.map(({ id, name, scale }) => {
    const given = marks.find((mark) => mark.name === name);
    if (!given) throw invalid(`Give ${which} a score for “${name}”.`);
    checkWithin(scale, given.score, `The score of ${which} for “${name}”`);
    return [id, given.score] as const;
  });
  if (marks.length !== criteria.length) {
    throw invalid(
      `The question has ${criteria.length} criteria, and ${which} scores ${marks.length}.`,
    );
  }
  return Object.fromEntries(scores);
}

/**
 * The numbers to store for a marker's request. Those that only repeat the standing mark as it is
 * shown stay on the version that they were given on, so a new comment cannot move a grade.
 */
export function markOn(version: QuestionVersion, given: GivenMark, standing: StoredMark | null) {
  if (standing && repeats(given, standing, version)) {
    const { score, itemScores, versionId } = standing;
    return { score, itemScores: itemScores ?? undefined, versionId };
  }
  return { ...checkedMark(version, given, "the answer"), versionId: version.id };
}

/** Whether a request gives the standing mark's numbers as they are shown, or gives none. */
export function repeats(
  { score, criteria, points, adjustment, isTotal }: GivenMark,
  standing: StoredMark,
  version: QuestionVersion,
) {
  const shown = convert(standing, version);
  const byName = (marks: { name: string; score: number }[]) =>
    new Map(marks.map((mark) => [mark.name, mark.score]));
  const verdicts = Object.fromEntries(
    byPoint(shown, version).map(({ id, met }) => [id, Number(met)]),
  );
  return (
    (score == null || score === shown.score) &&
    !(isTotal && shown.itemScores) &&
    (!criteria?.length ||
      isDeepStrictEqual(byName(criteria), byName(byCriterion(shown, version)))) &&
    (!points || isDeepStrictEqual(pointVerdicts(rubricOf(version), points), verdicts)) &&
    ((!points && adjustment == null) || (adjustment ?? 0) === adjustmentOf(shown, version))
  );
}
