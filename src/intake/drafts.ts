import { randomUUID } from "node:crypto";
import type { Principal } from "../access/principal.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Draft, Question } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { editSchema, type PairedAnswer, type Written } from "./answers-input.js";
import { checkOwnUploads } from "./uploads.js";

export function revisionOf({ editor, edit }: Draft): string {
  return `${editor}:${edit}`;
}

export function studentIn({ session, id }: Principal): string {
  if (session) return id;
  throw new AppError("FORBIDDEN", "Only a student who came from the LMS has drafts.");
}

function wouldLose(draft: Draft | null | undefined, { text, edit }: Written): boolean {
  if (!draft || !edit || draft.text === text || revisionOf(draft) === edit.seen) return false;
  return draft.editor !== edit.editor || draft.edit > edit.number;
}

export async function saveDraft(
  app: Needs<"db" | "now">,
  principal: Principal,
  question: Question,
  written: Written,
): Promise<Draft> {
  const { text, uploadId = null, edit } = written;
  const key = { personId: studentIn(principal), questionId: question.id };
  checkLimit("textLength", text.length, "characters in an answer");
  const { editor, number } = parseInput(editSchema, edit ?? { editor: randomUUID(), number: 0 });
  const draft = {
    text,
    uploadId,
    versionId: question.versionId,
    editor,
    edit: number,
    savedAt: app.now(),
  };
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [key.personId]);
    await checkOwnUploads(tx, key.personId, [written]);
    const where = { personId_questionId: key };
    if (wouldLose(await tx.draft.findUnique({ where }), written)) {
      throw new AppError("CONFLICT", "Another tab or device has saved a different draft.");
    }
    const submission = { assignmentId: question.assignmentId, studentId: key.personId };
    const later = { submission, questionId: question.id, editor, edit: { gt: number } };
    if ((await tx.answer.count({ where: later })) > 0) {
      throw new AppError("CONFLICT", "A later edit of this draft has been submitted.");
    }
    return tx.draft.upsert({ where, create: { ...key, ...draft }, update: draft });
  });
}

/** Clears the drafts of answers that are being handed in. The caller holds the student's lock. */
export async function spendDrafts(
  tx: Transaction,
  personId: string,
  answers: PairedAnswer[],
): Promise<void> {
  await checkOwnUploads(tx, personId, answers);
  const where = { personId, questionId: { in: answers.map(({ question }) => question.id) } };
  const drafts = await tx.draft.findMany({ where });
  const draftOf = ({ question }: PairedAnswer) =>
    drafts.find(({ questionId }) => questionId === question.id);
  if (answers.some((answer) => wouldLose(draftOf(answer), answer))) {
    throw new AppError(
      "CONFLICT",
      "Nothing was submitted, because another tab or device has saved a different draft. Choose which to keep, and submit again.",
    );
  }
  await tx.draft.deleteMany({ where });
}
