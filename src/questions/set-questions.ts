import { isDeepStrictEqual } from "node:util";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found, questionsToReuse } from "../access/reach.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, EarlierWork } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { copyQuestion } from "./copy.js";
import { defaultLanguage } from "./language.js";
import { IN_ASSIGNMENT, pickQuestion, type Question, WITH_VERSION } from "./lookup.js";
import { type QuestionChanges, listedQuestionFields } from "./question-input.js";
import { regrades, createQuestion, readsAlike, reviseQuestion, totalPoints } from "./versions.js";

export interface QuestionEdit extends QuestionChanges {
  /** A question of this assignment to keep. */
  id?: string | null;
  /** An earlier question to copy, with its examples and its model. */
  reuse?: string | null;
  /** For attempts that have no answer to it, because they came before it was added. */
  earlierWork?: EarlierWork | null;
}

/** Makes the assignment's questions the given ones, in their order. */
export async function setQuestions(
  app: Needs<"jobs">,
  tx: Transaction,
  principal: Principal,
  assignment: Assignment,
  edits: QuestionEdit[],
): Promise<void> {
  checkLimit("questions", edits.length, "questions");
  const keptIds = edits.flatMap(({ id }) => id ?? []);
  if (new Set(keptIds).size < keptIds.length) {
    throw new AppError("INVALID_INPUT", "A question is listed twice.");
  }
  const existing = await tx.question.findMany({
    where: { assignmentId: assignment.id },
    ...WITH_VERSION,
  });
  for (const question of existing) {
    if (!keptIds.includes(question.id)) await removeQuestion(tx, principal, question);
  }

  const saved: Question[] = [];
  for (const [position, edit] of edits.entries()) {
    let base = edit.id == null ? undefined : pickQuestion(existing, edit.id);
    const original = base ? undefined : await reusedBy(tx, principal, edit);
    if (original) base = await copyQuestion(app, tx, original, assignment, position);
    const language =
      edit.language ??
      (base ? undefined : await defaultLanguage(tx, principal, assignment.courseId, edit));
    const listed = edits.with(position, { ...edit, language });
    const { version, terms } = listedQuestionFields(listed, position, base);
    const data = {
      ...terms,
      position,
      earlierWork: edit.earlierWork ?? undefined,
      assignmentId: assignment.id,
    };
    if (base) {
      const placed = await tx.question.update({ where: { id: base.id }, data, ...WITH_VERSION });
      const edited = await reviseQuestion(tx, placed, version, edit.editKind ?? "CORRECTION");
      await recordEdit(app, tx, principal, base, edited);
      saved.push(edited);
    } else {
      saved.push(await createQuestion(tx, data, version));
    }
  }
  const added = existing.length > 0 ? saved.filter(({ id }) => !keptIds.includes(id)) : [];
  const who = doneBy(principal, assignment.id);
  await audit(tx, ...added.map(({ id }) => ({ ...who, action: "QUESTION_ADDED", subjectId: id })));
  if (totalPoints(saved) <= 0) {
    throw new AppError("INVALID_INPUT", "An assignment needs a question that is worth points.");
  }
  await checkExcusals(tx, assignment.id, saved);
  if (existing.length > 0 && regrades(existing, saved)) {
    await app.jobs.enqueue(tx, "settle", { assignmentId: assignment.id, regradeFor: principal.id });
  }
}

export async function reusedBy(db: Transaction, principal: Principal, { reuse }: QuestionEdit) {
  if (reuse == null) return undefined;
  const where = { AND: [{ id: reuse }, questionsToReuse(principal)] };
  return found("question", db.question.findFirst({ where, ...IN_ASSIGNMENT }));
}

/** An excused question takes the student's share on the others, so those must be worth something. */
async function checkExcusals(tx: Transaction, assignmentId: string, questions: Question[]) {
  const counting = questions.filter(({ current }) => current.points > 0);
  if (counting.some(({ earlierWork }) => earlierWork === "INVITED")) return;
  const stranded = await tx.submission.count({
    where: {
      assignmentId,
      absence: null,
      answers: { none: { questionId: { in: counting.map(({ id }) => id) } } },
    },
  });
  if (stranded === 0) return;
  throw new AppError(
    "INVALID_INPUT",
    "Some students have answered only questions that would be worth no points, so they cannot be excused from the rest. Invite them to answer, or leave points on an earlier question.",
  );
}

async function removeQuestion(tx: Transaction, principal: Principal, question: Question) {
  const { id, position, assignmentId } = question;
  // The row lock waits for any answer that is being stored, so the count is final.
  await tx.$queryRaw`SELECT 1 FROM "Question" WHERE id = ${id} FOR UPDATE`;
  if ((await tx.answer.count({ where: { questionId: id } })) > 0) {
    throw new AppError(
      "CONFLICT",
      `Question ${position + 1} has answers, so it cannot be removed. Make it worth 0 points instead.`,
    );
  }
  await tx.$executeRaw`
    INSERT INTO "TextSetAside" ("personId", id, "assignmentId", "questionId", text, "savedAt")
    SELECT "personId", "questionId", ${assignmentId}, "questionId", text, "savedAt" FROM "Draft"
    WHERE "questionId" = ${id} AND text <> '' ON CONFLICT DO NOTHING`;
  await tx.question.delete({ where: { id } });
  await audit(tx, {
    ...doneBy(principal, assignmentId),
    action: "QUESTION_REMOVED",
    subjectId: id,
  });
}

async function recordEdit(
  app: Needs<"jobs">,
  tx: Transaction,
  principal: Principal,
  before: Question,
  after: Question,
) {
  const { id, assignmentId } = before;
  const isRevised = before.versionId !== after.versionId;
  if (!readsAlike(before.current, after.current)) {
    await app.jobs.enqueue(tx, "refresh", { questionId: id });
    await app.jobs.enqueue(tx, "settle", { assignmentId });
  }
  const { showsKeyPoints, sendsDrafts, minWords, maxWords, earlierWork } = after;
  const terms = { showsKeyPoints, sendsDrafts, minWords, maxWords, earlierWork };
  if (isRevised || !isDeepStrictEqual(before, { ...before, ...terms })) {
    await audit(tx, {
      ...doneBy(principal, assignmentId),
      action: "QUESTION_EDITED",
      subjectId: id,
      detail: { fromVersion: before.current.number, points: after.current.points, ...terms },
    });
  }
}
