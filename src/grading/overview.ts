// Counts for an instructor's overview. The database does the counting, however large the class.
import type { Principal } from "../access/principal.js";
import {
  answersWithin,
  reachesStudent,
  studentsInReach,
  submissionsWithin,
} from "../access/reach.js";
import { awaitingSecondMarkBy, marksBlind } from "../access/sight.js";
import { studentsOf } from "../questions/extensions.js";
import type { Question } from "../questions/lookup.js";
import { examplesOf } from "../questions/versions.js";
import {
  type Assignment,
  type DeliveryState,
  Prisma,
  type SubmissionState,
} from "../runtime/db/generated/client.js";
import { LIMITS } from "../runtime/limits.js";
import { OUTAGES } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { draftsOf } from "../submissions/unposted.js";
import { WAITING_CONCERN } from "./concerns.js";
import { NEEDS_A_MARKER } from "./marking-queue.js";

export interface Overview {
  students: number;
  studentsSubmitted: number;
  submissions: { state: SubmissionState; count: number }[];
  deliveries: { state: DeliveryState; count: number }[];
  drafts: number;
  openAppeals: number;
  distribution: { points: number; count: number }[];
}

export async function overviewOf(
  app: Needs<"db">,
  principal: Principal,
  assignment: Assignment,
): Promise<Overview> {
  const assignmentId = assignment.id;
  const within = { assignmentId, ...submissionsWithin(principal) };
  const attempts = { ...within, absence: null };
  const blind = marksBlind(principal)
    ? await app.db.answer.findMany({
        where: { question: { assignmentId }, ...awaitingSecondMarkBy(principal) },
        select: { submissionId: true },
      })
    : [];
  const [students, studentsSubmitted, submissions, drafts, deliveries, openAppeals, distribution] =
    await Promise.all([
      app.db.person.count({ where: { AND: [studentsOf(assignment), studentsInReach(principal)] } }),
      app.db.submission.count({ where: { ...within, attempt: 1 } }),
      app.db.submission.groupBy({ by: "state", where: attempts, _count: true }),
      app.db.submission.count({ where: { ...within, ...draftsOf(assignment) } }),
      app.db.$queryRaw<Overview["deliveries"]>`
        SELECT state::text, count(*)::int FROM (
          SELECT DISTINCT ON (d."studentId") d.state, d.kind
          FROM "Delivery" d JOIN "Placement" p ON p.id = d."placementId"
          WHERE p."assignmentId" = ${assignmentId} AND d.kind <> 'SUBMITTED'
            AND ${reachesStudent(principal, Prisma.sql`d."studentId"`)}
          ORDER BY d."studentId", d.id DESC) latest
        WHERE (kind, state) <> ('WITHDRAWAL', 'DELIVERED')
        GROUP BY state`,
      app.db.appeal.count({ where: { resolvedAt: null, submission: within } }),
      app.db.$queryRaw<Overview["distribution"]>`
        SELECT CASE WHEN d.state = 'KEPT_LMS_GRADE' THEN d."lmsPoints" ELSE g.points END AS points, count(*)::int
        FROM "Submission" s JOIN "Grade" g ON g.id = s."countedGradeId"
        LEFT JOIN LATERAL (
          SELECT state, "lmsPoints" FROM "Delivery" WHERE "gradeId" = g.id ORDER BY id DESC LIMIT 1) d ON true
        WHERE s."assignmentId" = ${assignmentId} AND (d.state IS DISTINCT FROM 'KEPT_LMS_GRADE' OR d."lmsPoints" IS NOT NULL)
          AND ${reachesStudent(principal, Prisma.sql`s."studentId"`)}
          AND s.id <> ALL(${blind.map(({ submissionId }) => submissionId)}::text[])
        GROUP BY 1 ORDER BY 1`,
    ]);
  return {
    students,
    studentsSubmitted,
    submissions: submissions.map(({ state, _count: count }) => ({ state, count })),
    drafts,
    deliveries,
    openAppeals,
    distribution,
  };
}

/** Of every attempt, oldest first. */
export function waitingConcernsIn(app: Needs<"db">, principal: Principal, assignmentId: string) {
  return app.db.answer.findMany({
    where: { ...WAITING_CONCERN, question: { assignmentId }, ...answersWithin(principal) },
    orderBy: { id: "asc" },
    take: LIMITS.pageSize,
  });
}

/** The code of the outage for which most answers wait. The judge's are told apart. */
export async function stalledBy(app: Needs<"db">, questionId: string): Promise<string | null> {
  const codes = OUTAGES.filter((code) => !code.startsWith("JUDGE_"));
  const [most] = await app.db.answer.groupBy({
    by: "scoringError",
    where: { questionId, state: "WAITING", markId: null, scoringError: { in: codes } },
    orderBy: { _count: { scoringError: "desc" } },
  });
  return most?.scoringError ?? null;
}

export interface MarkingProgress {
  answers: number;
  marked: number;
  waiting: number;
  blindToMark: number;
  toMarkAgain: number;
  examples: number;
}

export async function markingProgress(
  app: Needs<"db">,
  principal: Principal,
  question: Question,
): Promise<MarkingProgress> {
  const within = { questionId: question.id, ...answersWithin(principal) };
  const [byState, blindToMark, toMarkAgain, examples] = await Promise.all([
    app.db.answer.groupBy({ by: "state", where: within, _count: true }),
    app.db.answer.count({ where: { AND: [within, NEEDS_A_MARKER.BLIND_SAMPLE] } }),
    app.db.answer.count({ where: { ...within, ...awaitingSecondMarkBy(principal) } }),
    app.db.example.count({ where: examplesOf(question) }),
  ]);
  const counted = (state: string) => byState.find((row) => row.state === state)?._count ?? 0;
  const answers = byState.reduce((sum, row) => sum + row._count, 0);
  return {
    answers,
    marked: counted("MARKED"),
    waiting: counted("WAITING"),
    blindToMark,
    toMarkAgain,
    examples,
  };
}
