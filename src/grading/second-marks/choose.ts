import { audit, doneBy } from "../../access/audit.js";
import type { Principal } from "../../access/principal.js";
import { answersInReach, found } from "../../access/reach.js";
import {
  adjustmentOf,
  byCriterion,
  byPoint,
  convert,
  type Score,
} from "../../questions/conversion.js";
import { itemTotal } from "../../questions/item-total.js";
import { itemsOf, rubricOf } from "../../questions/rubric.js";
import { tidy } from "../../questions/scale.js";
import type { Prisma, QuestionVersion } from "../../runtime/db/generated/client.js";
import { AppError } from "../../runtime/errors.js";
import type { Needs } from "../../runtime/runtime.js";
import { annotationsOf } from "../annotations.js";
import type { GivenMark } from "../mark-input.js";
import { markAnswers, type MarkRequest } from "../marks.js";
import { checkSeen, type SeenAnswer } from "../revisions.js";
import { AS_GIVEN } from "../suggestions.js";
import { type Comparison, comparisons } from "./compare.js";

const WITH_BOTH = {
  version: true,
  submission: true,
  mark: AS_GIVEN,
  secondMark: { include: { version: true } },
  question: { include: { current: true } },
} as const;

/**
 * Keeping the first changes nothing. Taking the second makes it the instructor's own mark, with the
 * second marker's comments, since the first's may speak against it.
 */
export async function chooseMark(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  seen: SeenAnswer,
  keep: "FIRST" | "SECOND",
): Promise<Comparison> {
  const where = { id: seen.id, ...answersInReach(principal) };
  const answer = await found("answer", app.db.answer.findFirst({ where, include: WITH_BOTH }));
  const { question } = answer;
  const [comparison] = await comparisons(app, where);
  if (!comparison) throw new AppError("CONFLICT", "This answer has no second mark.");
  await checkSeen(app.db, question, [answer], { revisions: new Map([[seen.id, seen.revision]]) });
  if (keep === "SECOND") {
    // An instructor's mark ends a withdrawal, and the list of differences does not show one.
    if (answer.submission.state === "WITHDRAWN") {
      throw new AppError(
        "CONFLICT",
        "This work's grade is withdrawn, and a new mark would release it. To do that, open the submission under Overview.",
      );
    }
    await markAnswers(app, principal, { answers: [seen], ...asRequest(comparison, answer) });
  }
  await app.db.$transaction(async (tx) => {
    await tx.secondMark.updateMany({
      where: { answerId: seen.id },
      data: { settledAt: app.now() },
    });
    const who = doneBy(principal, question.assignmentId);
    await audit(tx, {
      ...who,
      action: "SECOND_MARK_SETTLED",
      subjectId: seen.id,
      detail: { keep },
    });
  });
  return { ...comparison, state: comparison.state === "AGREED" ? "AGREED" : "SETTLED" };
}

/**
 * A point that was added after the second mark keeps the verdict that it has had since, or else stays
 * to be judged. Any other gap leaves only a total.
 */
function asRequest(
  { second }: Comparison,
  {
    mark,
    secondMark,
    question: { current },
  }: Prisma.AnswerGetPayload<{ include: typeof WITH_BOTH }>,
): Omit<MarkRequest, "answers"> {
  const on = (version: QuestionVersion, given: GivenMark) => ({
    ...given,
    comment: second.comment,
    annotations: annotationsOf(second, itemsOf(version)),
  });
  const since = mark ? byPoint(convert(mark, current), current) : [];
  const itemScores = second.itemScores && {
    ...Object.fromEntries(since.map(({ id, met }) => [id, Number(met)])),
    ...second.itemScores,
  };
  const whole = byItem({ ...second, itemScores }, current, adjustmentOf(second, current));
  if (whole) return on(current, whole);

  const { version, score = null } = secondMark ?? {};
  if (version?.rescalings === current.rescalings && score !== null) {
    const then = convert({ score, itemScores: secondMark?.itemScores, version }, version);
    const given = byItem(then, version, adjustmentOf(then, version));
    if (given) return { ...on(version, given), questionVersion: version.number };
  }
  return on(current, { score: second.score, isTotal: true });
}

/** Null unless every item has a verdict. */
function byItem(mark: Score, version: QuestionVersion, adjustment: number): GivenMark | null {
  const { itemScores } = mark;
  if (!itemScores || itemsOf(version).some(({ id }) => !(id in itemScores))) return null;
  const total = itemTotal(rubricOf(version), itemScores)?.total ?? 0;
  return {
    criteria: byCriterion(mark, version),
    points: byPoint(mark, version).flatMap(({ id, met }) => (met ? id : [])),
    adjustment: tidy(
      Math.min(version.scaleMax - total, Math.max(version.scaleMin - total, adjustment)),
    ),
  };
}
