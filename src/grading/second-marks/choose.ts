import { audit, doneBy } from "../../access/audit.js";
import type { Principal } from "../../access/principal.js";
import { answersInReach, found } from "../../access/reach.js";
import { adjustmentOf, byCriterion, byPoint, type Score } from "../../questions/conversion.js";
import { itemsOf } from "../../questions/rubric.js";
import type { QuestionVersion } from "../../runtime/db/generated/client.js";
import { AppError } from "../../runtime/errors.js";
import type { Needs } from "../../runtime/runtime.js";
import { annotationsOf } from "../annotations.js";
import type { GivenMark } from "../mark-input.js";
import { markAnswers } from "../marks.js";
import { checkSeen, type SeenAnswer } from "../revisions.js";
import { type Comparison, comparisons } from "./compare.js";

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
  const include = { version: true, question: { include: { current: true } } };
  const answer = await found("answer", app.db.answer.findFirst({ where, include }));
  const { question } = answer;
  const [comparison] = await comparisons(app, where);
  if (!comparison) throw new AppError("CONFLICT", "This answer has no second mark.");
  await checkSeen(app.db, question, [answer], { revisions: new Map([[seen.id, seen.revision]]) });
  if (keep === "SECOND") {
    const { second } = comparison;
    const given = asGiven(second, question.current);
    const words = {
      comment: second.comment,
      annotations: annotationsOf(second, itemsOf(question.current)),
    };
    await markAnswers(app, principal, { answers: [seen], ...given, ...words });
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

/** One that lacks an item which was added since can be given only as a total. */
function asGiven(mark: Score, version: QuestionVersion): GivenMark {
  const { score, itemScores } = mark;
  if (!itemScores || itemsOf(version).some(({ id }) => !(id in itemScores))) return { score };
  return {
    criteria: byCriterion(mark, version),
    points: byPoint(mark, version).flatMap(({ id, met }) => (met ? id : [])),
    adjustment: adjustmentOf(mark, version),
  };
}
