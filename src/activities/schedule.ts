// When each activity is next read.
import { createHmac } from "node:crypto";
import type { Cause } from "../passback/causes.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import { keyFor } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";

const MINUTE_MS = 60_000;
const LONGEST_WAIT_MS = 24 * 60 * MINUTE_MS;
/** A day without work, a marker or the due date stretches the wait to ten minutes. */
const QUIET_PER_WAIT = 144;

export const NOTICE_PATH = "/coursework/notices";

/** What a new token, a new consent or a changed setting in the LMS may have put right. */
export const MENDABLE: Cause[] = [
  "ACTIVITY_GONE",
  "API_KEY_REFUSED",
  "API_TOKEN_REFUSED",
  "CAPABILITY_MISSING",
  "CONSENT_NEEDED",
  "NOT_CONNECTED",
  "NOT_MARKABLE",
  "PLUGIN_MISSING",
  "RUBRIC_MISMATCH",
  "SCOPE_MISSING",
  "TEACHER_REFUSED",
  "UNPUBLISHED",
];

export function nextCheck(now: Date, activeAt: Date, dueAt: Date | null): Date {
  const quietMs = Math.min(+now - +activeAt, dueAt ? Math.abs(+now - +dueAt) : Infinity);
  const waitMs = Math.min(LONGEST_WAIT_MS, quietMs / QUIET_PER_WAIT);
  // The schedule is looked at each minute, so a wait of a whole minute would last two.
  return new Date(+now + Math.max(MINUTE_MS / 2, waitMs));
}

export async function wakeActivities(app: Needs<"db" | "jobs" | "now">): Promise<void> {
  const due = await app.db.activity.findMany({
    where: {
      nextCheckAt: { lte: app.now() },
      assignment: { tenant: { platform: { enabled: true } } },
    },
    select: { assignmentId: true },
  });
  for (const payload of due) await app.jobs.enqueue(app.db, "activity", payload, { priority: -1 });
}

/** Reads all the work of some activities again, and sends again the grades that had stopped. */
export async function tryAgain(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  tenantId: string,
  which: Prisma.ActivityWhereInput,
): Promise<void> {
  const activities = await tx.activity.updateManyAndReturn({
    where: { ...which, assignment: { tenantId } },
    data: { wholeWantedAt: app.now() },
    select: { assignmentId: true },
  });
  for (const payload of activities) await app.jobs.enqueue(tx, "activity", payload);
  const assignmentId = { in: activities.map((each) => each.assignmentId) };
  await reviveDeliveries(app, tx, { tenantId, placement: { assignmentId } }, MENDABLE);
}

/** A notice says only that there is something to read. The key keeps others from making us read. */
export function noticeKey(app: Needs<"settings">, assignmentId: string): string {
  return createHmac("sha256", keyFor(app, "notices")).update(assignmentId).digest("hex");
}

export function noticeUrl(app: Needs<"settings">, assignmentId: string): string {
  const key = noticeKey(app, assignmentId);
  return `${app.settings.publicUrl}${NOTICE_PATH}/${assignmentId}?key=${key}`;
}
