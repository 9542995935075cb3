// Each statement here stands alone, so no transaction is open while an LMS is being called.

import { randomUUID } from "node:crypto";
import { type CountedAttempt, type Delivery, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import type { CellRecord } from "./cell-record.js";

/** Beyond a post's timeout, so that no post outlives its lease. */
const LEASE_MARGIN_MS = 10_000;

/** A delivery whose cell this worker has leased, with all that sending it takes. */
export interface Task
  extends
    Pick<Delivery, "id" | "tenantId" | "placementId" | "studentId" | "submissionId">,
    Pick<
      Delivery,
      "gradeId" | "kind" | "comment" | "attempts" | "cause" | "repeats" | "overwrites"
    > {
  leaseId: string;
  record: unknown;
  userId: string;
  /** 0 for a zero that was given for handing in nothing. */
  attempt: number;
  submittedAt: Date;
  /** The student's first attempt after the due date that the LMS holds them to. */
  firstLateAttempt: number | null;
  countedAttempt: CountedAttempt;
  points: number | null;
  maxPoints: number | null;
  hasLeft: boolean;
  isPreview: boolean;
  /** It goes to one of the LMS's own assignments or quizzes. */
  isActivity: boolean;
}

export type Ending = Pick<Delivery, "state" | "cause" | "repeats" | "lmsPoints" | "nextAttemptAt">;

/** An open delivery `d` with its cell `c`, which no earlier one of that cell is ahead of. */
const firstInCell = (tenantId: string) => Prisma.sql`
  "Delivery" d JOIN "GradebookCell" c USING ("placementId", "studentId")
  WHERE d."tenantId" = ${tenantId} AND d."nextAttemptAt" IS NOT NULL AND NOT EXISTS (
    SELECT FROM "Delivery" earlier
    WHERE (earlier."placementId", earlier."studentId") = (d."placementId", d."studentId")
      AND earlier."nextAttemptAt" IS NOT NULL AND earlier.id < d.id)`;

function leaseEnd(app: Needs<"settings" | "now">): Date {
  return new Date(app.now().getTime() + app.settings.lmsTimeoutMs + LEASE_MARGIN_MS);
}

/**
 * Leases up to `count` cells that have a delivery due. A dead worker's lease simply runs out.
 * `running` names the caller's own deliveries, which a slow LMS may have kept past their leases.
 */
export function claimTasks(
  app: Needs<"db" | "settings" | "now">,
  tenantId: string,
  count: number,
  running: string[],
): Promise<Task[]> {
  const now = app.now();
  return app.db.$queryRaw<Task[]>`
    WITH due AS (
      SELECT d.* FROM ${firstInCell(tenantId)}
        AND d."nextAttemptAt" <= ${now} AND (c."leasedUntil" IS NULL OR c."leasedUntil" <= ${now})
        AND d.id <> ALL(${running})
      ORDER BY d."nextAttemptAt" LIMIT ${count} FOR NO KEY UPDATE OF d, c SKIP LOCKED
    ), leased AS (
      UPDATE "GradebookCell" c SET "leaseId" = ${randomUUID()}, "leasedUntil" = ${leaseEnd(app)}
      FROM due WHERE (c."placementId", c."studentId") = (due."placementId", due."studentId")
      RETURNING due.*, c."leaseId", c.record
    )
    SELECT d.id, d."tenantId", d."placementId", d."studentId", d."submissionId", d.kind::text,
      d."gradeId", p.kind = 'ACTIVITY' AS "isActivity",
      d.comment, d.attempts, d.cause, d.repeats, d.overwrites, d."leaseId", d.record,
      person."externalId" AS "userId", s.attempt, s."submittedAt",
      a."countedAttempt"::text, g.points, g."maxPoints",
      (SELECT min(late.attempt) FROM "Submission" late
        WHERE (late."assignmentId", late."studentId") = (a.id, d."studentId") AND late.attempt > 0
          AND x."lmsNoDueDate" IS NOT TRUE AND late."submittedAt" > coalesce(x."lmsDueAt", a."dueAt")
      ) AS "firstLateAttempt",
      e.active IS FALSE AS "hasLeft", coalesce(e.preview OR e.role <> 'LEARNER', false) AS "isPreview"
    FROM leased d
    JOIN "Placement" p ON p.id = d."placementId"
    JOIN "Person" person ON person.id = d."studentId"
    JOIN "Submission" s ON s.id = d."submissionId"
    JOIN "Assignment" a ON a.id = s."assignmentId"
    LEFT JOIN "Grade" g ON g.id = d."gradeId"
    LEFT JOIN "Extension" x ON (x."assignmentId", x."personId") = (a.id, d."studentId")
    LEFT JOIN "Enrolment" e ON (e."courseId", e."personId") = (p."courseId", d."studentId")`;
}

/** When this LMS's next delivery can be claimed, or null if none is open. */
export async function nextDueTime(app: Needs<"db">, tenantId: string): Promise<Date | null> {
  const [{ at }] = await app.db.$queryRaw<[{ at: Date | null }]>`
    SELECT min(greatest(d."nextAttemptAt", c."leasedUntil")) AS at FROM ${firstInCell(tenantId)}`;
  return at;
}

const heldCell = ({ placementId, studentId, leaseId }: Task) =>
  Prisma.sql`"placementId" = ${placementId} AND "studentId" = ${studentId} AND "leaseId" = ${leaseId}`;

/** Stores the record and renews the lease. False means that the delivery is no longer ours to post. */
export async function prepareToPost(
  app: Needs<"db" | "settings" | "now">,
  task: Task,
  record: CellRecord,
): Promise<boolean> {
  const updated = await app.db.$executeRaw`
    UPDATE "GradebookCell" SET record = ${JSON.stringify(record)}::jsonb, "leasedUntil" = ${leaseEnd(app)}
    WHERE ${heldCell(task)}
      AND EXISTS (SELECT FROM "Delivery" WHERE id = ${task.id} AND "nextAttemptAt" IS NOT NULL)`;
  return updated === 1;
}

/**
 * Ends an attempt, unless the lease has passed to another worker. The cell learns what happened
 * even if a newer grade replaced the delivery meanwhile. Nobody may lease it before `restsUntil`.
 */
export async function release(
  app: Needs<"db" | "now">,
  task: Task,
  { record, restsUntil }: { record: CellRecord; restsUntil: Date | null },
  { state, cause, repeats, lmsPoints, nextAttemptAt }: Ending,
): Promise<void> {
  await app.db.$executeRaw`
    WITH released AS (
      UPDATE "GradebookCell"
      SET record = ${JSON.stringify(record)}::jsonb, "leaseId" = NULL, "leasedUntil" = ${restsUntil}
      WHERE ${heldCell(task)} RETURNING 1
    )
    UPDATE "Delivery" SET state = ${state}::"DeliveryState", attempts = attempts + 1,
      cause = ${cause}, repeats = ${repeats}, "lmsPoints" = ${lmsPoints},
      "nextAttemptAt" = ${nextAttemptAt}, "deliveredAt" = ${state === "DELIVERED" ? app.now() : null}
    WHERE id = ${task.id} AND "nextAttemptAt" IS NOT NULL AND EXISTS (SELECT FROM released)`;
}
