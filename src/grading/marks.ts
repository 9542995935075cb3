import { isDeepStrictEqual } from "node:util";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { itemsOf } from "../questions/rubric.js";
import { asksAlike } from "../questions/versions.js";
import type { Transaction } from "../runtime/db/database.js";
import {
  type Answer,
  type Mark,
  Prisma,
  type QuestionVersion,
} from "../runtime/db/generated/client.js";
import { asJson } from "../runtime/db/json.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { checkedAnnotations, movedTo, type GivenAnnotation } from "./annotations.js";
import { closeIfAnswered, reopenAnsweredBy } from "./appeals.js";
import { pauseIfAgreementFell } from "./blind-sample.js";
import { changeMarks, isAssistant, type LockedAnswer } from "./mark-changes.js";
import { type GivenMark, markOn, repeats } from "./mark-input.js";
import { confirmsAssistants } from "./release-policy.js";
import { type SeenAnswer, versionSeen } from "./revisions.js";
import { checkUndoesOwn, giveSecondMark, sawBlind, undoSecondMark } from "./second-marks/give.js";

export interface MarkRequest extends GivenMark {
  answers: SeenAnswer[];
  /** The version whose scale the marker was shown. */
  questionVersion?: number | null;
  comment?: string | null;
  /** If left out of a mark that keeps its numbers, they are kept too. */
  annotations?: GivenAnnotation[] | null;
  /** Closes an open appeal, if every answer of its submission has now been looked at again. */
  answersAppeal?: boolean;
}

/** Gives one mark to one or more answers to a question. It wins over any prediction. */
export async function markAnswers(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  request: MarkRequest,
): Promise<Answer[]> {
  if (sawBlind(request.answers)) return giveSecondMark(app, principal, request);
  const comment = request.comment?.trim() ? request.comment : null;
  checkLimit("commentLength", comment?.length ?? 0, "characters in a comment");
  const byAssistant = isAssistant(principal);

  const isDone = async (
    tx: Transaction,
    answers: LockedAnswer[],
    question: QuestionInAssignment,
  ) => {
    const version = await versionSeen(tx, question, request);
    return answers.every(
      (answer) =>
        answer.mark?.markedBy === principal.id &&
        answer.mark.comment === comment &&
        repeats(request, answer.mark, version) &&
        isDeepStrictEqual(
          annotationsFor(request, answer, answers, version) ?? answer.mark.annotations,
          answer.mark.annotations,
        ),
    );
  };

  return changeMarks(app, principal, { ...request, isDone }, async (tx, answers, question) => {
    const state = byAssistant && confirmsAssistants(question.assignment) ? "WAITING" : "MARKED";
    const version = await versionSeen(tx, question, request);
    for (const answer of answers) {
      const { mark: standing, submission } = answer;
      const keepsNumbers = standing !== null && repeats(request, standing, version);
      const annotations =
        annotationsFor(request, answer, answers, version) ??
        (keepsNumbers ? standing.annotations : []);
      const onlyComments =
        keepsNumbers &&
        (standing.comment !== comment || !isDeepStrictEqual(standing.annotations, annotations));
      const endedWithdrawal = submission.state === "WITHDRAWN" && !byAssistant && !onlyComments;
      const mark = await tx.mark.create({
        data: {
          answerId: answer.id,
          markedBy: principal.id,
          byAssistant,
          ...markOn(version, request, standing),
          comment,
          annotations: asJson(annotations),
          answerWas: answer.state,
          replacesId: answer.markId,
          endedWithdrawal,
          // A marker who takes a whole group at once, or marks again, has seen more than the text.
          blind: answer.blind && standing === null && answers.length === 1,
          predictionId: answer.predictionId,
          createdAt: app.now(),
        },
      });
      await putInForce(tx, question, answer, mark, state);
      if (endedWithdrawal) {
        await tx.submission.update({ where: { id: submission.id }, data: { state: "WAITING" } });
      }
      if (request.answersAppeal) await closeIfAnswered(app, tx, principal, submission);
      await audit(tx, {
        ...doneBy(principal, question.assignmentId),
        action: "ANSWER_MARKED",
        subjectId: answer.id,
        detail: { markId: mark.id, score: mark.score },
      });
    }
    if (answers.some(({ blind }) => blind)) {
      await pauseIfAgreementFell(app, tx, question.assignment, question);
    }
  });
}

/** Passages are those of the request's first answer. In another they are found by their words. */
function annotationsFor(
  { annotations, answers: [named] }: MarkRequest,
  answer: LockedAnswer,
  all: LockedAnswer[],
  version: QuestionVersion,
) {
  if (!annotations) return undefined;
  const first = all.find(({ id }) => id === named?.id) ?? answer;
  return movedTo(answer.text, first.text, checkedAnnotations(annotations, first, itemsOf(version)));
}

/** Takes back each answer's latest mark. A grade that rested on it is replaced or withdrawn. */
export function undoMarks(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  seen: SeenAnswer[],
): Promise<Answer[]> {
  if (sawBlind(seen)) return undoSecondMark(app, principal, seen);
  return changeMarks(app, principal, { answers: seen }, async (tx, answers, question) => {
    if (isAssistant(principal)) await checkUndoesOwn(tx, principal, answers);
    for (const answer of answers) {
      if (!answer.mark) throw new AppError("CONFLICT", "This answer has no mark to undo.");
      const { id, replacesId, answerWas, endedWithdrawal } = answer.mark;
      await tx.mark.update({ where: { id }, data: { undoneAt: app.now() } });
      const earlier = replacesId ? await tx.mark.findUnique({ where: { id: replacesId } }) : null;
      await putInForce(tx, question, answer, earlier, answerWas);
      if (endedWithdrawal) {
        await tx.submission.update({
          where: { id: answer.submissionId },
          data: { state: "WITHDRAWN" },
        });
      }
      if (answerWas === "RECEIVED")
        await app.jobs.enqueue(tx, "score", { questionId: question.id });
      if (!answer.mark.amendedAt)
        await reopenAnsweredBy(app, tx, principal, answer.submission, answer.mark);
      await audit(tx, {
        ...doneBy(principal, question.assignmentId),
        action: "MARK_UNDONE",
        subjectId: answer.id,
        detail: { markId: id },
      });
    }
  });
}

/** The mark in force is also the answer's training example, unless another question is asked now. */
export async function putInForce(
  tx: Transaction,
  { current }: QuestionInAssignment,
  answer: LockedAnswer,
  mark: Mark | null,
  state: Answer["state"],
) {
  const { id: answerId, questionId, text, submission } = answer;
  await tx.answer.update({
    where: { id: answerId },
    data: { state, markId: mark?.id ?? null, revision: { increment: 1 } },
    select: { id: true },
  });
  if (!mark || !asksAlike(answer.version, current)) {
    await tx.example.deleteMany({ where: { answerId } });
    return;
  }
  const marked = {
    score: mark.score,
    versionId: mark.versionId,
    itemScores: mark.itemScores ?? Prisma.DbNull,
  };
  await tx.example.upsert({
    where: { answerId },
    create: { answerId, questionId, text, authorId: submission.studentId, ...marked },
    update: marked,
    select: { id: true },
  });
}
