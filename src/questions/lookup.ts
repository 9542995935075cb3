import type { Principal } from "../access/principal.js";
import { assignmentsInReach, found } from "../access/reach.js";
import type { Assignment, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

export const WITH_VERSION = { include: { current: true } } as const;
export const IN_ASSIGNMENT = { include: { current: true, assignment: true } } as const;
export const IN_ORDER = { orderBy: { position: "asc" }, ...WITH_VERSION } as const;

/** A question with the version that it has now. */
export type Question = Prisma.QuestionGetPayload<typeof WITH_VERSION>;
export type AssignmentWithQuestions = Assignment & { questions: Question[] };
export type QuestionInAssignment = Question & { assignment: Assignment };

/** Names a question. `questionId` may be left out when the assignment has only one. */
export interface QuestionRef {
  assignmentId: string;
  questionId?: string | null;
}

export function findAssignment(
  app: Needs<"db">,
  principal: Principal,
  id: string,
): Promise<AssignmentWithQuestions> {
  const where = { AND: [{ id }, assignmentsInReach(principal)] };
  return found(
    "assignment",
    app.db.assignment.findFirst({ where, include: { questions: IN_ORDER } }),
  );
}

export function findQuestion(
  app: Needs<"db">,
  principal: Principal,
  id: string,
): Promise<QuestionInAssignment> {
  const where = { id, assignment: assignmentsInReach(principal) };
  return found("question", app.db.question.findFirst({ where, ...IN_ASSIGNMENT }));
}

/** A job acts for nobody, and its question may have been removed since it was queued. */
export function questionOfJob(app: Needs<"db">, id: string): Promise<QuestionInAssignment | null> {
  return app.db.question.findUnique({ where: { id }, ...IN_ASSIGNMENT });
}

export async function findQuestionByRef(
  app: Needs<"db">,
  principal: Principal,
  { assignmentId, questionId }: QuestionRef,
): Promise<QuestionInAssignment> {
  const { questions, ...assignment } = await findAssignment(app, principal, assignmentId);
  return { ...pickQuestion(questions, questionId), assignment };
}

export function pickQuestion(questions: Question[], id: string | null | undefined): Question {
  if (id == null && questions.length > 1) {
    throw new AppError(
      "INVALID_INPUT",
      `This assignment has ${questions.length} questions. Name one with questionId.`,
    );
  }
  const question = questions.find((each) => id == null || each.id === id);
  if (!question) throw new AppError("NOT_FOUND", "This assignment has no such question.");
  return question;
}
