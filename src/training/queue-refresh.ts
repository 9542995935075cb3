import type { App } from "../app.js";
import type { Transaction } from "../db/database.js";

/** Has a worker bring the question's model and suggestions up to date. A burst makes one job. */
export async function queueRefresh(app: App, tx: Transaction, questionId: string): Promise<void> {
  await app.jobs.enqueue(tx, "refresh", { questionId }, { key: questionId });
}
