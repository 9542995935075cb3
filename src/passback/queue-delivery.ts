import type { Transaction } from "../runtime/db/database.js";
import type { DeliveryKind, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import type { Cause } from "./causes.js";

interface NewDelivery {
  placementId: string;
  studentId: string;
  submissionId: string;
  kind: DeliveryKind;
  gradeId?: string;
  comment?: string;
}

/**
 * Queues a change to one student's gradebook cell, in the transaction that decides it.
 * A grade or withdrawal replaces any that has not landed. A report of new work replaces only an
 * earlier report, since the grade for the attempt before must still arrive. Where each attempt has
 * a grade of its own, `replacesWithin` keeps it from replacing another attempt's.
 */
export async function queueDelivery(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  delivery: NewDelivery,
  replacesWithin: "cell" | "attempt" = "cell",
): Promise<void> {
  const { placementId, studentId, submissionId, kind } = delivery;
  const [{ tenantId }] = await tx.$queryRaw<[{ tenantId: string }]>`
    WITH cell AS (
      -- ON CONFLICT alone would wait for a worker that holds the cell, and that may be waiting for us.
      INSERT INTO "GradebookCell" ("placementId", "studentId") SELECT ${placementId}, ${studentId}
      WHERE NOT EXISTS (
        SELECT FROM "GradebookCell" WHERE "placementId" = ${placementId} AND "studentId" = ${studentId})
      ON CONFLICT DO NOTHING
    ), replaced AS (
      UPDATE "Delivery" SET state = 'SUPERSEDED', "nextAttemptAt" = NULL
      WHERE "placementId" = ${placementId} AND "studentId" = ${studentId}
        AND state IN ('PENDING', 'RETRYING', 'CONFLICT', 'FAILED', 'SKIPPED')
        AND (${replacesWithin === "cell"}::boolean OR "submissionId" = ${submissionId})
        AND ((kind = 'SUBMITTED') = ${kind === "SUBMITTED"}
          OR (kind = 'SUBMITTED' AND "submissionId" = ${submissionId}))
    )
    SELECT "tenantId" FROM "Person" WHERE id = ${studentId}`;
  await tx.delivery.createMany({ data: { ...delivery, tenantId, nextAttemptAt: app.now() } });
  await wakeTenant(app, tx, tenantId);
}

export function wakeTenant(
  app: Needs<"jobs">,
  tx: Transaction,
  tenantId: string,
  at?: Date,
): Promise<void> {
  return app.jobs.enqueue(tx, "deliver", { tenantId }, { startAfter: at });
}

/** The columns of a delivery that starts over. */
export function dueAgain(app: Needs<"now">) {
  const fresh = { attempts: 0, repeats: 0, cause: null, lmsPoints: null };
  return { ...fresh, state: "PENDING", nextAttemptAt: app.now() } as const;
}

/** Sends again what one of `causes` stopped, now that the cause is gone. */
export async function reviveDeliveries(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  where: Prisma.DeliveryWhereInput & { tenantId: string },
  causes: Cause[],
): Promise<void> {
  const { count } = await tx.delivery.updateMany({
    where: { ...where, state: { in: ["FAILED", "SKIPPED", "CONFLICT"] }, cause: { in: causes } },
    data: dueAgain(app),
  });
  if (count > 0) await wakeTenant(app, tx, where.tenantId);
}
