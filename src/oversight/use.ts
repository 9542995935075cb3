// What an administrator is shown of the courses in reach: counts, and never a student or a text.
import { liveKeys } from "../access/api-keys.js";
import type { Principal } from "../access/principal.js";
import { coursesInReach } from "../access/reach.js";
import { WAITING_CONCERN } from "../grading/concerns.js";
import { describeCause } from "../passback/causes.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

/** A conflict is a teacher's choice to make, and no fault. */
const FAILING: Prisma.DeliveryWhereInput = { state: { in: ["RETRYING", "FAILED"] } };

export function assignmentsOverseen({ tenantId, courseId }: Principal) {
  return { tenantId, courseId: courseId ?? undefined };
}

export function coursesInUse(
  principal: Principal,
  needingAttention: boolean,
): Prisma.CourseWhereInput {
  const troubles = [
    { assignments: { some: { questions: { some: { answers: { some: WAITING_CONCERN } } } } } },
    { placements: { some: { deliveries: { some: FAILING } } } },
  ];
  const inUse = needingAttention ? { OR: troubles } : { assignments: { some: {} } };
  return { ...coursesInReach(principal), ...inUse };
}

export interface CourseUse {
  id: string;
  title: string;
  assignments: number;
  submissions: number;
  lastSubmittedAt: Date | null;
  grades: number;
  gradesByModel: number;
  waitingConcerns: number;
  failingDeliveries: number;
}

export function usageOf({ db }: Needs<"db">, courseIds: string[]): Promise<CourseUse[]> {
  return db.$queryRaw<CourseUse[]>`
    SELECT c.id, c.title, work.*,
      (SELECT count(*)::int FROM "Assignment" WHERE "courseId" = c.id AND "tenantId" = c."tenantId") AS assignments,
      (SELECT count(*)::int FROM "Assignment" a
        JOIN "Question" q ON q."assignmentId" = a.id
        JOIN "Answer" w ON w."questionId" = q.id
        JOIN "Concern" n ON n."answerId" = w.id AND n."acknowledgedAt" IS NULL
        WHERE a."courseId" = c.id AND a."tenantId" = c."tenantId") AS "waitingConcerns",
      (SELECT count(*)::int FROM "Placement" l JOIN "Delivery" d ON d."placementId" = l.id
        WHERE l."courseId" = c.id AND d.state IN ('RETRYING', 'FAILED')) AS "failingDeliveries"
    FROM "Course" c, LATERAL (
      SELECT count(*)::int AS submissions, max(s."submittedAt") AS "lastSubmittedAt",
        count(g.id)::int AS grades,
        (count(*) FILTER (WHERE g.parts @> '[{"markId": null}]'))::int AS "gradesByModel"
      FROM "Assignment" a JOIN "Submission" s ON s."assignmentId" = a.id AND s.attempt > 0
      LEFT JOIN "Grade" g ON g.id = s."gradeId"
      WHERE a."courseId" = c.id AND a."tenantId" = c."tenantId") work
    WHERE c.id = ANY(${courseIds})`;
}

export function waitingConcerns({ db }: Needs<"db">, principal: Principal): Promise<number> {
  const question = { assignment: assignmentsOverseen(principal) };
  return db.answer.count({ where: { ...WAITING_CONCERN, question } });
}

/** By cause, the commonest first. */
export async function failingDeliveries({ db }: Needs<"db">, { tenantId, courseId }: Principal) {
  const causes = await db.delivery.groupBy({
    by: "cause",
    where: { ...FAILING, tenantId, ...(courseId !== null && { placement: { courseId } }) },
    _count: true,
  });
  return causes
    .map(({ cause, _count: count }) => ({ cause: cause ?? "INTERNAL_ERROR", count }))
    .map((each) => ({ ...each, ...describeCause(each.cause) }))
    .sort((a, b) => b.count - a.count);
}

export function failingWebhooks(app: Needs<"db" | "now">, { tenantId, courseId }: Principal) {
  const key = { ...liveKeys(app.now()), tenantId, courseId: courseId ?? undefined };
  return app.db.webhook.count({ where: { key, failures: { gt: 0 } } });
}
