import { settleSubmissions } from "../grading/settle.js";
import type { Question } from "../questions/lookup.js";
import type { Submission } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { checkLengths } from "./admission.js";
import { asSeen, type GivenAnswer, pairAnswers } from "./answers-input.js";
import { spendDrafts } from "./drafts.js";
import { recordAnswers } from "./record-submission.js";

/**
 * Adds to an attempt the answer to a question that came after it. The instructor asked for it, so it
 * uses no attempt and no due date applies. The other answers keep their marks.
 */
export async function answerAddedQuestion(
  app: Needs<"db" | "jobs" | "now" | "draw">,
  { id: submissionId, studentId, assignmentId }: Submission,
  question: Question,
  given: GivenAnswer,
): Promise<Submission> {
  if (question.assignmentId !== assignmentId || question.earlierWork !== "INVITED") {
    throw new AppError("CONFLICT", "This attempt is not invited to answer that question.");
  }
  const answers = await asSeen(app.db, pairAnswers([question], [given]), [given]);
  await checkLengths(answers);
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [studentId]);
    const earlier = await tx.answer.findFirst({ where: { submissionId, questionId: question.id } });
    if (!earlier) {
      await spendDrafts(tx, studentId, answers);
      await recordAnswers(app, tx, submissionId, answers, { addedLater: true });
      await settleSubmissions(app, tx, [submissionId]);
    } else if (earlier.text !== given.text) {
      throw new AppError("CONFLICT", "This attempt already has an answer to that question.");
    }
    return tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
  });
}
