import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

export type NewEvent = Omit<
  Prisma.EventCreateManyInput,
  "id" | "tenantId" | "courseId" | "assignmentId" | "position" | "createdAt"
>;

/** Adds an assignment's events to the feed, in the transaction that makes them true. */
export async function publish(
  app: Needs<"jobs">,
  tx: Transaction,
  { id: assignmentId, tenantId, courseId }: Pick<Assignment, "id" | "tenantId" | "courseId">,
  events: NewEvent[],
): Promise<void> {
  if (events.length === 0) return;
  await tx.event.createMany({
    data: events.map((event) => ({ ...event, tenantId, courseId, assignmentId })),
  });
  const listening = await tx.webhook.findMany({
    where: {
      nextAttemptAt: { not: null },
      key: { tenantId, OR: [{ courseId: null }, { courseId }] },
    },
    select: { id: true },
  });
  for (const { id } of listening) await app.jobs.enqueue(tx, "webhook", { webhookId: id });
}

/** The same for one event, where only the assignment's id is at hand. */
export async function publishOn(
  app: Needs<"jobs">,
  tx: Transaction,
  assignmentId: string,
  event: NewEvent,
): Promise<void> {
  const assignment = await tx.assignment.findUniqueOrThrow({ where: { id: assignmentId } });
  await publish(app, tx, assignment, [event]);
}
