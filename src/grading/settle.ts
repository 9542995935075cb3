import { audit, type AuditEntry } from "../access/audit.js";
import { holdPolicy, type Policy } from "../access/policy.js";
import { publish } from "../events/publish.js";
import { isHolding } from "../questions/due-date.js";
import { IN_ORDER } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { AnswerState, Prisma, SubmissionState } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { awaitsPosting } from "../submissions/unposted.js";
import { gradeEvents, type GradeMove } from "./grade-events.js";
import { countingTowards, gradeDue, partsOf, sameNumbers, sameSources } from "./grade-parts.js";
import { updateGradebook } from "./gradebook.js";
import { mayStand, needsAMark, stateUnder } from "./release-policy.js";
import { AS_GIVEN, WITH_JUDGE } from "./suggestions.js";

export const WITH_WORK = {
  assignment: { include: { questions: IN_ORDER, placement: true } },
  grade: true,
  answers: {
    omit: { text: true, fingerprint: true },
    include: {
      mark: AS_GIVEN,
      prediction: WITH_JUDGE,
      concern: true,
    },
  },
} satisfies Prisma.SubmissionInclude;
type Work = Prisma.SubmissionGetPayload<{ include: typeof WITH_WORK }>;

/** What a submission's answers call for. */
interface Decision {
  state: SubmissionState;
  /** Null when the standing grade, or the lack of one, is right. */
  release: Prisma.GradeCreateManyInput | null;
}

interface Cause {
  /** The person or key whose action it follows; null for the release policy. */
  actor: string | null;
  /** Grades that are out follow what the questions are now worth. */
  regrade: boolean;
}

/**
 * The one place where grades are released. It brings submissions of one assignment, and their
 * gradebook cells, into line with their answers, and is safe to repeat. The caller holds the
 * students' locks. A grade, its event and its delivery commit together, in `tx`.
 */
export async function settleSubmissions(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  ids: string[],
  { actor = null, regrade = false }: Partial<Cause> = {},
): Promise<void> {
  const submissions = await tx.submission.findMany({
    where: { id: { in: ids } },
    include: WITH_WORK,
  });
  const assignment = submissions[0]?.assignment;
  if (!assignment) return;
  await applyPolicies(tx, submissions, await holdPolicy(tx, assignment.tenantId));

  const now = app.now();
  const decided = submissions.map((work) => ({
    work,
    ...decide(work, { actor, regrade }, now),
  }));
  const released = await tx.grade.createManyAndReturn({
    data: decided.flatMap(({ release }) => release ?? []),
  });
  const trail: AuditEntry[] = [];
  const moves: GradeMove[] = [];
  const who = { tenantId: assignment.tenantId, assignmentId: assignment.id, actor };
  for (const { work, state } of decided) {
    const grade = released.find(({ submissionId }) => submissionId === work.id);
    const gradeId = state === "GRADED" ? (grade?.id ?? work.gradeId) : null;
    if (state === work.state && gradeId === work.gradeId) continue;
    await tx.submission.update({
      where: { id: work.id },
      data: { state, gradeId },
      select: { id: true },
    });
    if (gradeId !== work.gradeId)
      moves.push({ studentId: work.studentId, from: work.grade, to: grade ?? null });
    if (grade) {
      const detail = { gradeId, points: grade.points };
      trail.push({ ...who, action: "GRADE_RELEASED", subjectId: work.id, detail });
    } else if (work.gradeId) {
      await tx.grade.update({ where: { id: work.gradeId }, data: { withdrawnAt: app.now() } });
      trail.push({
        ...who,
        action: "GRADE_WITHDRAWN",
        subjectId: work.id,
        detail: { gradeId: work.gradeId },
      });
    }
  }
  await audit(tx, ...trail);

  const isHeld = decided.some(({ state }) => state === "HELD");
  if (assignment.dueAt && isHeld && isHolding(assignment, "GRADES", now)) {
    await app.jobs.enqueue(
      tx,
      "settle",
      { assignmentId: assignment.id },
      { startAfter: assignment.dueAt },
    );
  }
  const beganWaiting = decided
    .filter(({ work, state }) => work.state === "RECEIVED" && ["WAITING", "HELD"].includes(state))
    .map(({ work }) => work);
  const studentIds = submissions.map(({ studentId }) => studentId);
  const cells = await updateGradebook(app, tx, assignment, studentIds, beganWaiting);
  await publish(app, tx, assignment, gradeEvents(moves, cells));
}

/**
 * Until a grade is out, a prediction stands only for as long as it meets the assignment's policy.
 * The institution's holds too against an instructor's word, and against what an undo puts back.
 * So does the need for a mark.
 */
async function applyPolicies(tx: Transaction, submissions: Work[], institution: Policy) {
  const moved = new Map<AnswerState, string[]>();
  for (const { assignment, answers, grade, state: submissionState } of submissions) {
    const alreadyOut = (grade ? partsOf(grade) : []).filter(({ markId }) => markId === null);
    for (const answer of answers) {
      const question = assignment.questions.find(({ id }) => id === answer.questionId);
      if (!question || submissionState === "WITHDRAWN") continue;
      const open = answer.state === "WAITING" || (answer.state === "ACCEPTED" && !grade);
      const wanted = open ? stateUnder(assignment, question, answer) : answer.state;
      const isBarred =
        (wanted === "ACCEPTED" || wanted === "CONFIRMED") &&
        !alreadyOut.some(({ predictionId }) => predictionId === answer.predictionId) &&
        (!mayStand(institution, answer.prediction) || needsAMark(answer));
      const state = isBarred ? "WAITING" : wanted;
      if (state !== answer.state) moved.set(state, [...(moved.get(state) ?? []), answer.id]);
      answer.state = state;
    }
  }
  for (const [state, answerIds] of moved) {
    await tx.answer.updateMany({ where: { id: { in: answerIds } }, data: { state } });
  }
}

function decide(work: Work, { actor, regrade }: Cause, now: Date): Decision {
  const { assignment } = work;
  const isDraft = awaitsPosting(assignment, work);
  const grade = isDraft ? null : work.grade;
  const answers = countingTowards(grade, work.answers);
  if (work.state === "WITHDRAWN") return { state: "WITHDRAWN", release: null };
  if (work.absence === "EXCUSED") return { state: "EXCUSED", release: null };
  for (const state of ["RECEIVED", "WAITING"] as const) {
    if (answers.some((answer) => answer.state === state)) return { state, release: null };
  }
  if (isDraft || (!grade && isHolding(assignment, "GRADES", now))) {
    return { state: "HELD", release: null };
  }

  const due = gradeDue(assignment.questions, work, answers);
  if (grade && sameSources(grade, due) && (!regrade || sameNumbers(grade, due))) {
    return { state: "GRADED", release: null };
  }
  return {
    state: "GRADED",
    release: { submissionId: work.id, ...due, releasedBy: actor, releasedAt: now },
  };
}
