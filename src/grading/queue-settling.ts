import type { App } from "../app.js";
import type { Transaction } from "../db/database.js";

/** Has a worker apply the release policy to all of an assignment's work, now or at `startAfter`. */
export async function queueSettling(
  app: App,
  tx: Transaction,
  assignmentId: string,
  startAfter?: Date,
): Promise<void> {
  await app.jobs.enqueue(tx, "settle", { assignmentId }, { key: assignmentId, startAfter });
}
