// What marking and undoing share: who may, the locks, and what follows for grades and the model.
import type { Principal } from "../access/principal.js";
import { submissionsInReach } from "../access/reach.js";
import { answersInSight } from "../access/sight.js";
import { IN_ASSIGNMENT, type QuestionInAssignment } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Answer, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { confirmsAssistants } from "./release-policy.js";
import { checkSeen, revisionOf, type SeenAnswer } from "./revisions.js";
import { settleSubmissions } from "./settle.js";
import { AS_GIVEN } from "./suggestions.js";

const WITH_CONTEXT = {
  submission: true,
  mark: AS_GIVEN,
  version: { select: { askedNumber: true, rescalings: true } },
} as const;
export type LockedAnswer = Prisma.AnswerGetPayload<{ include: typeof WITH_CONTEXT }>;

interface Request {
  answers: SeenAnswer[];
  questionVersion?: number | null;
  /** Whether the answers' latest change is this very request, whose reply was lost. */
  isDone?: (...locked: Parameters<Change>) => Promise<boolean>;
}

type Change = (
  tx: Transaction,
  answers: LockedAnswer[],
  question: QuestionInAssignment,
) => Promise<void>;

export function isAssistant({ permissions }: Principal): boolean {
  return !permissions.has("MANAGE");
}

/** Runs a change only if neither the answers nor their scale have changed since the caller saw them. */
export async function changeMarks(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  { answers: seen, questionVersion, isDone }: Request,
  change: Change,
): Promise<Answer[]> {
  checkLimit("marksPerCall", seen.length, "answers");
  const revisions = new Map(seen.map(({ id, revision }) => [id, revision]));
  const ids = { id: { in: [...revisions.keys()] } };
  const reached = await app.db.answer.findMany({
    where: { ...ids, submission: submissionsInReach(principal), ...answersInSight(principal) },
    select: { questionId: true, submission: { select: { id: true, studentId: true } } },
  });
  if (reached.length < revisions.size) {
    throw new AppError("NOT_FOUND", "There is no such answer. Check its id.");
  }
  const [questionId, ...others] = new Set(reached.map((answer) => answer.questionId));
  if (questionId === undefined || others.length > 0) {
    throw new AppError("INVALID_INPUT", "Give one or more answers, all to the same question.");
  }

  return app.db.$transaction(async (tx) => {
    await lockStudents(
      tx,
      reached.map(({ submission }) => submission.studentId),
    );
    const answers = await tx.answer.findMany({
      where: ids,
      include: WITH_CONTEXT,
      orderBy: { id: "asc" },
    });
    const question = await tx.question.findUniqueOrThrow({
      where: { id: questionId },
      ...IN_ASSIGNMENT,
    });
    const isNext = (answer: LockedAnswer) =>
      revisionOf(answer, question.current) - 1 === revisions.get(answer.id);
    if (answers.every(isNext) && (await isDone?.(tx, answers, question))) return answers;

    await checkSeen(tx, question, answers, { revisions, questionVersion });
    if (isAssistant(principal)) checkOpenToAssistants(question, answers);
    await change(tx, answers, question);
    const submissionIds = reached.map(({ submission }) => submission.id);
    await settleSubmissions(app, tx, submissionIds, { actor: principal.id });
    await app.jobs.enqueue(tx, "refresh", { questionId });
    return tx.answer.findMany({ where: ids, orderBy: { id: "asc" } });
  });
}

function checkOpenToAssistants({ assignment }: QuestionInAssignment, answers: LockedAnswer[]) {
  if (answers.some(({ mark }) => mark && !mark.byAssistant)) {
    throw new AppError(
      "FORBIDDEN",
      "An instructor has marked this answer, so only an instructor can change it.",
    );
  }
  const isSettled = ({ state, submission }: LockedAnswer) =>
    state === "MARKED" ||
    state === "CONFIRMED" ||
    (state === "ACCEPTED" && submission.gradeId !== null);
  if (confirmsAssistants(assignment) && answers.some(isSettled)) {
    throw new AppError(
      "FORBIDDEN",
      "This score already stands, and grades here wait for an instructor's word. Ask one to change it.",
    );
  }
}
