import type { App } from "../app.js";
import type { Transaction } from "../db/database.js";

/** One waiting job stands for all of a question's new answers, so a rush is scored in batches. */
export async function queueScoring(
  app: App,
  tx: Transaction,
  questionId: string,
  startAfter?: Date,
): Promise<void> {
  await app.jobs.enqueue(tx, "score", { questionId }, { key: questionId, startAfter });
}
