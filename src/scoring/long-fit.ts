import type { WithEngine } from "../engine/engine.js";
import { fitFailure } from "../engine/failures.js";
import { questionOfJob } from "../questions/lookup.js";
import type { Needs } from "../runtime/runtime.js";
import { servingModel } from "../training/current-model.js";
import { keepModelCurrent } from "../training/keep-current.js";
import { AS_UNSCORED, recordOutcomes } from "./predictions.js";

const PER_TRANSACTION = 50;

/** Fits a model that has much to read, and then has the answers that waited for it scored. */
export async function fitAtLength(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  { questionId }: { questionId: string },
): Promise<void> {
  const question = await questionOfJob(app, questionId);
  if (!question) return;
  const code = await keepModelCurrent(app, question, { waits: true });
  if (code === "JUDGE_PENDING") return app.jobs.enqueue(app.db, "judge", { questionId });
  if (!code) await app.jobs.enqueue(app.db, "refresh", { questionId });
  if (!code || (await servingModel(app, question))) {
    return app.jobs.enqueue(app.db, "score", { questionId });
  }
  // With no model, a person can at least mark them.
  for (;;) {
    const answers = await app.db.answer.findMany({
      where: { questionId, state: "RECEIVED" },
      take: PER_TRANSACTION,
      ...AS_UNSCORED,
    });
    if (answers.length === 0) return;
    await recordOutcomes(
      app,
      question,
      null,
      answers.map((answer) => ({ answer, result: fitFailure(code) })),
    );
  }
}
