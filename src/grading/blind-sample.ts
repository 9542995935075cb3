// Accepted suggestions, and answers chosen for being doubtful, are biased evidence about a model.
// A small random sample, marked without sight of the suggestion, is not.
import { type Interval, wilsonInterval } from "../../models/evaluation/index.js";
import { agrees } from "../../models/scale.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { convert } from "../questions/conversion.js";
import { WITH_VERSION } from "../questions/lookup.js";
import { scaleOf } from "../questions/scale.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Question } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { agreementFell } from "./release-policy.js";
import { AS_GIVEN, AS_SUGGESTION, suggestedScore } from "./suggestions.js";

export const ONE_IN = 10;
export const RECENT_CHECKS = 30;

export function drawForBlindSample(app: Needs<"draw">): boolean {
  return app.draw(ONE_IN) === 0;
}

export interface BlindChecks {
  /** The question's. */
  id: string;
  count: number;
  agreed: number;
  interval: Interval;
}

/** For each question, its latest blind marks on answers that the model was sure of. */
export async function blindChecks(db: Transaction, questionIds: string[]): Promise<BlindChecks[]> {
  const questions = await db.question.findMany({
    where: { id: { in: questionIds } },
    ...WITH_VERSION,
  });
  const recent = await db.$queryRaw<{ id: string }[]>`
    SELECT recent.id FROM "Question" q, LATERAL (
      SELECT m.id
      FROM "Answer" a JOIN "Mark" m ON m."answerId" = a.id JOIN "Prediction" p ON p.id = m."predictionId"
      WHERE a."questionId" = q.id AND m.blind AND m."undoneAt" IS NULL
        AND m."createdAt" >= q."checksSince" AND NOT p."needsReview"
      ORDER BY m.id DESC LIMIT ${RECENT_CHECKS}) recent
    WHERE q.id = ANY(${questionIds})`;
  const checks = await db.mark.findMany({
    where: { id: { in: recent.map(({ id }) => id) } },
    include: {
      ...AS_GIVEN.include,
      prediction: AS_SUGGESTION,
      answer: { select: { questionId: true } },
    },
  });
  return questions.map((question) => {
    const { current } = question;
    const own = checks.filter(({ answer }) => answer.questionId === question.id);
    const agreed = own.filter(
      (mark) =>
        mark.prediction &&
        agrees(
          scaleOf(current),
          convert(mark, current).score,
          convert(suggestedScore(mark.prediction), current).score,
        ),
    ).length;
    return {
      id: question.id,
      count: own.length,
      agreed,
      interval: wilsonInterval(agreed, own.length),
    };
  });
}

export async function pauseIfAgreementFell(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  assignment: Assignment,
  question: Question,
): Promise<void> {
  if (assignment.releasePolicy !== "WHEN_CONFIDENT" || question.releasePausedAt) return;
  const [checks] = await blindChecks(tx, [question.id]);
  if (!checks || !agreementFell(assignment, checks)) return;
  await tx.question.update({ where: { id: question.id }, data: { releasePausedAt: app.now() } });
  await app.jobs.enqueue(tx, "settle", { assignmentId: assignment.id });
  await audit(tx, {
    tenantId: assignment.tenantId,
    assignmentId: assignment.id,
    actor: null,
    action: "RELEASE_PAUSED",
    subjectId: question.id,
    detail: { checked: checks.count, agreed: checks.agreed },
  });
}

export function resumeRelease(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  { id, assignmentId }: Question,
): Promise<Question> {
  return app.db.$transaction(async (tx) => {
    await app.jobs.enqueue(tx, "settle", { assignmentId });
    await audit(tx, {
      ...doneBy(principal, assignmentId),
      action: "RELEASE_RESUMED",
      subjectId: id,
    });
    return tx.question.update({
      where: { id },
      data: { releasePausedAt: null, checksSince: app.now() },
    });
  });
}
