import { liftAbsences } from "../grading/absences.js";
import { drawForBlindSample } from "../grading/blind-sample.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Source, Submission } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import type { PairedAnswer } from "./answers-input.js";

/** One attempt, as its source reports it. */
export interface Arrival {
  assignment: Assignment;
  studentId: string;
  answers: PairedAnswer[];
  source: Source;
  /** Its id at the source. Work that arrives again under the same one is stored once. */
  outsideId: string | null;
  /** When the student handed it in, which may be long before it arrives. */
  submittedAt: Date;
}

/**
 * Where every source ends. The answers and their scoring jobs commit together, in `tx`. A source
 * with terms of its own passes `admit`, which sees only new work, with the student's lock held.
 */
export async function recordSubmission(
  app: Needs<"jobs" | "now" | "draw">,
  tx: Transaction,
  arrival: Arrival,
  admit?: (tx: Transaction, arrival: Arrival) => Promise<void>,
): Promise<Submission> {
  const { assignment, studentId, answers, source, outsideId, submittedAt } = arrival;
  await lockStudents(tx, [studentId]);
  const own = { assignmentId: assignment.id, studentId };
  const earlier = await tx.submission.findMany({ where: own });
  const repeated = earlier.find((each) => outsideId !== null && each.outsideId === outsideId);
  if (repeated) return checkSameAnswers(tx, repeated, answers);
  await admit?.(tx, arrival);

  await liftAbsences(app, tx, assignment, earlier, null);
  const attempt = earlier.filter(({ absence }) => absence === null).length + 1;
  const submission = await tx.submission.create({
    data: { ...own, attempt, source, outsideId, submittedAt },
  });
  await recordAnswers(app, tx, submission.id, answers);
  return submission;
}

export async function recordAnswers(
  app: Needs<"jobs" | "draw">,
  tx: Transaction,
  submissionId: string,
  answers: PairedAnswer[],
  { addedLater = false } = {},
): Promise<void> {
  await tx.answer.createMany({
    data: answers.map(({ question, versionId = question.versionId, text, uploadId, edit }) => ({
      submissionId,
      questionId: question.id,
      versionId,
      text,
      uploadId,
      editor: edit?.editor,
      edit: edit?.number,
      addedLater,
      blind: drawForBlindSample(app),
    })),
  });
  for (const { question } of answers)
    await app.jobs.enqueue(tx, "score", { questionId: question.id });
}

async function checkSameAnswers(tx: Transaction, submission: Submission, answers: PairedAnswer[]) {
  const stored = await tx.answer.findMany({ where: { submissionId: submission.id } });
  const texts = new Map(answers.map(({ question, text }) => [question.id, text]));
  if (stored.every(({ questionId, text }) => texts.get(questionId) === text)) return submission;
  throw new AppError(
    "CONFLICT",
    "An attempt with this idempotency key was already received, with different text. A new attempt needs a new key.",
  );
}
