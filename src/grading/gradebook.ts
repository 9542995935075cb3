import { staysKept } from "../passback/kept-grades.js";
import { queueDelivery } from "../passback/queue-delivery.js";
import { awaitingGrade } from "../passback/repeated-grades.js";
import { isHolding } from "../questions/due-date.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Grade, Placement, Submission } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { countedAttempt, FOR_COUNTING } from "./counted-attempt.js";
import { deliverEachAttempt } from "./each-attempt.js";
import type { GradeMove } from "./grade-events.js";
import { gradebookComments } from "./gradebook-comments.js";

const DECIDED: Submission["state"][] = ["GRADED", "WITHDRAWN"];
/** It must stay true, since Canvas keeps every comment that it is sent. */
const ZERO_COMMENT = "Nothing had been handed in when this zero was given.";

/**
 * Queues a delivery for each student whose gradebook cell should now hold something else. Returns
 * the grade that counted for each student, and the one that counts now.
 */
export async function updateGradebook(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  assignment: Assignment & { placement: Placement | null; questions: { id: string }[] },
  studentIds: string[],
  beganWaiting: Submission[],
): Promise<GradeMove[]> {
  const placementId = assignment.placement?.id;
  const attempts = await tx.submission.findMany({
    where: { assignmentId: assignment.id, studentId: { in: studentIds } },
    include: FOR_COUNTING,
  });
  const cells = [...new Set(studentIds)].map((studentId) => {
    const own = attempts.filter((attempt) => attempt.studentId === studentId);
    const sent = own.find(({ countedGradeId }) => countedGradeId !== null);
    return { studentId, own, sent, counted: countedAttempt(assignment.countedAttempt, own) };
  });
  const doneWaiting = cells
    .filter(({ own }) => own.length > 1 && own.every(({ state }) => DECIDED.includes(state)))
    .map(({ studentId }) => studentId);
  const repeated = assignment.placement
    ? await awaitingGrade(tx, assignment.placement, doneWaiting)
    : [];
  const changes = cells.filter(
    ({ studentId, sent, counted }) =>
      sent?.countedGradeId !== counted?.gradeId || repeated.includes(studentId),
  );

  const outgoing = changes.flatMap(({ counted }) => counted?.grade ?? []);
  await tx.submission.updateMany({
    where: { id: { in: changes.flatMap(({ sent }) => sent?.id ?? []) } },
    data: { countedGradeId: null },
  });
  await tx.$executeRaw`
    UPDATE "Submission" SET "countedGradeId" = "gradeId"
    WHERE id = ANY(${outgoing.map(({ submissionId }) => submissionId)})`;
  const counting = cells.map(({ studentId, sent, counted }) => ({
    studentId,
    from: sent?.grade ?? null,
    to: counted?.grade ?? null,
  }));
  if (!placementId) return counting;
  const now = app.now();
  const commentsOn = (grades: Grade[]) =>
    gradebookComments(tx, grades, assignment.questions, isHolding(assignment, "REASONS", now), now);
  if (assignment.placement?.kind === "ACTIVITY") {
    await deliverEachAttempt(app, tx, placementId, attempts, commentsOn);
    return counting;
  }

  for (const { id: submissionId, studentId } of beganWaiting) {
    await queueDelivery(app, tx, { placementId, studentId, submissionId, kind: "SUBMITTED" });
  }
  const comments = await commentsOn(outgoing);
  for (const { studentId, sent, counted } of changes) {
    const cell = { placementId, studentId };
    if (counted?.grade) {
      if (sent && (await staysKept(tx, cell, counted.grade))) continue;
      const { id: gradeId, submissionId } = counted.grade;
      const comment = counted.absence ? ZERO_COMMENT : comments.get(gradeId);
      await queueDelivery(app, tx, { ...cell, submissionId, kind: "GRADE", gradeId, comment });
    } else if (sent) {
      await queueDelivery(app, tx, { ...cell, submissionId: sent.id, kind: "WITHDRAWAL" });
    }
  }
  return counting;
}
