// A write says what its marker saw. An answer that is shown blind has a negative revision, so a mark
// or an undo that comes back with one is about the second mark, and can never replace the first.
import { audit, doneBy } from "../../access/audit.js";
import type { Principal } from "../../access/principal.js";
import { answersInReach, found } from "../../access/reach.js";
import { itemsOf } from "../../questions/rubric.js";
import type { Transaction } from "../../runtime/db/database.js";
import { type Answer, Prisma, type QuestionVersion } from "../../runtime/db/generated/client.js";
import { AppError } from "../../runtime/errors.js";
import { checkLimit } from "../../runtime/limits.js";
import type { Needs } from "../../runtime/runtime.js";
import { lockStudents } from "../../submissions/student-lock.js";
import { checkedAnnotations, type GivenAnnotation } from "../annotations.js";
import { type GivenMark, markOn } from "../mark-input.js";
import { type SeenAnswer, versionSeen } from "../revisions.js";

/** An answer that is to be shown without its marks and suggestions, whoever asks. */
export type BlindAnswer = Answer & { forSecondMark: true };

export function shownBlind(answer: Answer): BlindAnswer {
  return { ...answer, forSecondMark: true };
}

export function blindRevision({ rescalings }: QuestionVersion): number {
  return -1 - rescalings;
}

export function sawBlind(seen: SeenAnswer[]): boolean {
  return seen.some(({ revision }) => revision < 0);
}

const WITH_SECOND_MARK = {
  secondMark: true,
  question: { include: { current: true } },
  marks: { select: { markedBy: true } },
} as const;

export function giveSecondMark(
  app: Needs<"db" | "now">,
  principal: Principal,
  request: GivenMark & {
    answers: SeenAnswer[];
    questionVersion?: number | null;
    comment?: string | null;
    annotations?: GivenAnnotation[] | null;
  },
): Promise<Answer[]> {
  const comment = request.comment?.trim() ? request.comment : null;
  checkLimit("commentLength", comment?.length ?? 0, "characters in a comment");
  return changeSecondMark(
    app,
    principal,
    request.answers,
    "SECOND_MARK_GIVEN",
    async (answer, tx) => {
      const version = await versionSeen(tx, answer.question, request);
      const { score, itemScores, versionId } = markOn(version, request, null);
      const annotations = checkedAnnotations(request.annotations ?? [], answer, itemsOf(version));
      return {
        ...{ score, itemScores: itemScores ?? Prisma.DbNull, versionId, comment, annotations },
        ...{ markedBy: principal.id, markedAt: app.now(), firstMarkId: answer.markId },
      };
    },
  );
}

export function undoSecondMark(app: Needs<"db">, principal: Principal, seen: SeenAnswer[]) {
  return changeSecondMark(app, principal, seen, "SECOND_MARK_UNDONE", () => ({
    ...{ score: null, itemScores: Prisma.DbNull, versionId: null, comment: null, annotations: [] },
    ...{ markedBy: null, markedAt: null, firstMarkId: null },
  }));
}

/** Once a second mark is saved its page shows the first, and "Undo" there is easily taken for one's own. */
export async function checkUndoesOwn(
  tx: Transaction,
  { id: markedBy }: Principal,
  answers: Pick<Answer, "id">[],
): Promise<void> {
  const id = { in: answers.map((answer) => answer.id) };
  const where = { id, secondMark: { markedBy }, mark: { markedBy: { not: markedBy } } };
  if ((await tx.answer.count({ where })) === 0) return;
  throw new AppError(
    "FORBIDDEN",
    "This is your colleague's mark, which your second mark did not replace, so it was not undone.",
  );
}

type Change = Prisma.SecondMarkUncheckedUpdateInput;

async function changeSecondMark(
  app: Needs<"db">,
  principal: Principal,
  [seen, ...others]: SeenAnswer[],
  action: string,
  change: (answer: Awaited<ReturnType<typeof openTo>>, tx: Transaction) => Change | Promise<Change>,
): Promise<Answer[]> {
  if (!seen || others.length > 0) {
    throw new AppError("INVALID_INPUT", "A second mark is for one answer at a time.");
  }
  const where = { id: seen.id, ...answersInReach(principal) };
  const { submission } = await found(
    "answer",
    app.db.answer.findFirst({ where, select: { submission: true } }),
  );
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [submission.studentId]);
    const answer = await openTo(tx, principal, seen);
    await tx.secondMark.updateMany({
      where: { answerId: answer.id },
      data: await change(answer, tx),
    });
    await audit(tx, {
      ...doneBy(principal, submission.assignmentId),
      action,
      subjectId: answer.id,
    });
    return [shownBlind(answer)];
  });
}

/** Only a new scale is a CONFLICT, since a page answers that by showing the standing mark. */
async function openTo(tx: Transaction, { id: markerId }: Principal, { id, revision }: SeenAnswer) {
  const answer = await tx.answer.findUniqueOrThrow({ where: { id }, include: WITH_SECOND_MARK });
  const { secondMark, marks, markId, question } = answer;
  const refusal = [
    (!secondMark || !markId) && "This answer no longer needs a second mark.",
    marks.some(({ markedBy }) => markedBy === markerId) && "You gave this answer its first mark.",
    (secondMark?.markedBy ?? markerId) !== markerId && "A colleague has given the second mark.",
    secondMark?.settledAt && "An instructor has already chosen between the two marks.",
  ].find(Boolean);
  if (refusal) throw new AppError("FORBIDDEN", refusal);
  if (revision === blindRevision(question.current)) return answer;
  throw new AppError(
    "CONFLICT",
    "The question's scale or rubric has changed since you opened it. Look at the new one, and mark again.",
  );
}
