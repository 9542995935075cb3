// What markers tell each other about an answer: notes, and referrals to an instructor.
import { z } from "zod";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found, submissionsInReach } from "../access/reach.js";
import type { Answer, Mark, PrivateNote } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { checkLimit, LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { settleSubmissions } from "./settle.js";

const noteText = z.string().trim().min(1, "The note is empty.").max(LIMITS.commentLength);

function findAnswer(app: Needs<"db">, principal: Principal, id: string) {
  const where = { id, submission: submissionsInReach(principal) };
  return found("answer", app.db.answer.findFirst({ where, include: { submission: true } }));
}

/** The same words from the same marker are stored once, so that a lost reply can be sent again. */
export async function addNote(
  app: Needs<"db" | "now">,
  principal: Principal,
  answerId: string,
  given: string,
): Promise<PrivateNote> {
  await findAnswer(app, principal, answerId);
  const note = { answerId, writtenBy: principal.id, text: parseInput(noteText, given) };
  const same = await app.db.privateNote.findFirst({ where: note });
  if (same) return same;
  const count = await app.db.privateNote.count({ where: { answerId } });
  checkLimit("privateNotes", count + 1, "notes on this answer");
  return app.db.privateNote.create({ data: { ...note, createdAt: app.now() } });
}

export async function deleteNote(app: Needs<"db">, principal: Principal, id: string) {
  const where = { id, answer: { submission: submissionsInReach(principal) } };
  const { writtenBy } = await found("note", app.db.privateNote.findFirst({ where }));
  if (writtenBy !== principal.id) {
    throw new AppError("FORBIDDEN", "Only whoever wrote a note can delete it.");
  }
  await app.db.privateNote.deleteMany({ where: { id } });
}

/** Whether it still waits for an instructor. Undoing their mark makes it wait again. */
export function isReferred({
  referredAt,
  mark,
}: Pick<Answer, "referredAt"> & { mark: Pick<Mark, "byAssistant" | "createdAt"> | null }): boolean {
  return referredAt !== null && (!mark || mark.byAssistant || mark.createdAt < referredAt);
}

/** Puts an answer at the head of the instructors' queue, or takes it back. A grade that is out stands. */
export async function referAnswer(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  answerId: string,
  referred: boolean,
): Promise<Answer> {
  const { submission } = await findAnswer(app, principal, answerId);
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [submission.studentId]);
    await tx.answer.update({
      where: { id: answerId },
      data: { referredAt: referred ? app.now() : null },
    });
    await tx.claim.deleteMany({ where: { answerId, markerId: principal.id } });
    await audit(tx, {
      ...doneBy(principal, submission.assignmentId),
      action: referred ? "ANSWER_REFERRED" : "REFERRAL_ENDED",
      subjectId: answerId,
    });
    await settleSubmissions(app, tx, [submission.id]);
    return tx.answer.findUniqueOrThrow({ where: { id: answerId } });
  });
}

export async function referredAnswers(app: Needs<"db">, questionId: string): Promise<string[]> {
  const answers = await app.db.answer.findMany({
    where: { questionId, referredAt: { not: null } },
    select: {
      id: true,
      referredAt: true,
      mark: { select: { byAssistant: true, createdAt: true } },
    },
  });
  return answers.filter(isReferred).map(({ id }) => id);
}
