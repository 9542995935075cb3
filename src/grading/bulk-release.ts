import { audit, doneBy } from "../access/audit.js";
import { holdPolicy } from "../access/policy.js";
import type { Principal } from "../access/principal.js";
import { type AssignmentWithQuestions, IN_ORDER, pickQuestion } from "../questions/lookup.js";
import { readsAlike } from "../questions/versions.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { reckon } from "./grade-parts.js";
import { isReferred } from "./private-notes.js";
import { mayStand, needsAMark } from "./release-policy.js";
import { settleSubmissions } from "./settle.js";
import { AS_GIVEN, WITH_JUDGE } from "./suggestions.js";

const PER_TRANSACTION = 25;

export interface ReleaseRequest {
  submissionIds?: string[] | null;
  /** What a preview showed. Only these are released, and only if their points have not moved. */
  previewed?: { submissionId: string; points: number }[] | null;
  /** Releases nothing if any of `previewed` would be left out. */
  allOrNone: boolean;
  minConfidence: number;
  includeFlagged: boolean;
  dryRun: boolean;
}

export interface Release {
  submissionId: string;
  points: number;
  maxPoints: number;
  /** The least among its suggestions. Null when it has only assistants' marks to confirm. */
  confidence: number | null;
}

/**
 * Lets the suggestions, and assistants' marks, stand for waiting submissions. Suggestions are not
 * marks, so the model does not learn from its own scores.
 */
export async function releaseSuggestions(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  request: ReleaseRequest,
): Promise<{ releases: Release[]; leftWaiting: number }> {
  if (request.allOrNone && !request.dryRun)
    await checkStillAsShown(app, principal, assignment, request);
  const waiting = { assignmentId: assignment.id, state: "WAITING" as const };
  const chosen = await app.db.submission.findMany({
    where: { ...waiting, id: request.submissionIds ? { in: request.submissionIds } : undefined },
    orderBy: { id: "asc" },
  });
  const releases: Release[] = [];
  for (let start = 0; start < chosen.length; start += PER_TRANSACTION) {
    const batch = chosen.slice(start, start + PER_TRANSACTION);
    const done = await app.db.$transaction(async (tx) => {
      await lockStudents(
        tx,
        batch.map(({ studentId }) => studentId),
      );
      const ready = await releasable(
        tx,
        assignment,
        batch.map(({ id }) => id),
        request,
      );
      if (!request.dryRun) await confirm(app, tx, principal, assignment.id, ready);
      return ready;
    });
    releases.push(...done);
  }
  const stillWaiting = await app.db.submission.count({ where: waiting });
  return { releases, leftWaiting: stillWaiting - (request.dryRun ? releases.length : 0) };
}

/** Work that the policy has released meanwhile, at the points that were shown, is as promised. */
async function checkStillAsShown(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  request: ReleaseRequest,
) {
  const { releases } = await releaseSuggestions(app, principal, assignment, {
    ...request,
    dryRun: true,
  });
  const leftOut = (request.previewed ?? []).filter(
    (shown) => !releases.some(({ submissionId }) => submissionId === shown.submissionId),
  );
  const standing = await app.db.submission.count({
    where: {
      assignmentId: assignment.id,
      OR: leftOut.map(({ submissionId: id, points }) => ({ id, grade: { points } })),
    },
  });
  if (standing >= leftOut.length) return;
  throw new AppError(
    "CONFLICT",
    `Nothing was released, because ${leftOut.length - standing} of these changed after the list was made. Look at the list again.`,
  );
}

async function releasable(
  tx: Transaction,
  { id: assignmentId, tenantId }: AssignmentWithQuestions,
  ids: string[],
  { submissionIds, previewed, minConfidence, includeFlagged }: ReleaseRequest,
): Promise<Release[]> {
  const policy = await holdPolicy(tx, tenantId);
  const questions = await tx.question.findMany({ where: { assignmentId }, ...IN_ORDER });
  const submissions = await tx.submission.findMany({
    where: { id: { in: ids }, state: "WAITING" },
    orderBy: { id: "asc" },
    include: {
      answers: {
        omit: { text: true },
        include: { mark: AS_GIVEN, prediction: WITH_JUDGE, concern: true },
      },
    },
  });
  return submissions.flatMap(({ id, answers }) => {
    const suggested = answers.filter(({ state, mark }) => state === "WAITING" && !mark);
    const ready = suggested.every(
      ({ prediction, questionId, blind }) =>
        // The list would show the score that a random check must be marked without.
        (!blind || submissionIds != null) &&
        prediction?.outdated === false &&
        readsAlike(prediction.version, pickQuestion(questions, questionId).current) &&
        prediction.confidence >= minConfidence &&
        (includeFlagged || prediction.flags.length === 0),
    );
    // Work that was accepted under an earlier policy may not have been settled again yet.
    const isAllowed = answers.every(({ mark, prediction }) => mark ?? mayStand(policy, prediction));
    const mustBeRead = answers.some((answer) =>
      answer.mark
        ? answer.concern?.acknowledgedAt === null || isReferred(answer)
        : needsAMark(answer),
    );
    if (!ready || !isAllowed || mustBeRead) return [];
    const { points, maxPoints } = reckon(questions, answers);
    const isAsShown = previewed?.some(
      (shown) => shown.submissionId === id && shown.points === points,
    );
    const confidences = suggested.flatMap(({ prediction }) => prediction?.confidence ?? []);
    const confidence = confidences.length > 0 ? Math.min(...confidences) : null;
    return isAsShown === false ? [] : [{ submissionId: id, points, maxPoints, confidence }];
  });
}

async function confirm(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  principal: Principal,
  assignmentId: string,
  releases: Release[],
) {
  const ids = releases.map(({ submissionId }) => submissionId);
  const open: Prisma.AnswerWhereInput = {
    submissionId: { in: ids },
    state: { in: ["WAITING", "ACCEPTED"] },
  };
  await tx.answer.updateMany({
    where: { ...open, markId: { not: null } },
    data: { state: "MARKED" },
  });
  await tx.answer.updateMany({ where: open, data: { state: "CONFIRMED" } });
  const who = doneBy(principal, assignmentId);
  await audit(
    tx,
    ...ids.map((subjectId) => ({ ...who, action: "SUGGESTIONS_CONFIRMED", subjectId })),
  );
  await settleSubmissions(app, tx, ids, { actor: principal.id });
}
