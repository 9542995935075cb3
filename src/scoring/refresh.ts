import type { WithEngine } from "../engine/engine.js";
import { questionOfJob } from "../questions/lookup.js";
import type { Needs } from "../runtime/runtime.js";
import { servingModel } from "../training/current-model.js";
import { keepModelCurrent } from "../training/keep-current.js";
import { retireIfUnfit } from "../training/retire.js";
import { AS_UNSCORED, EARLIER_QUESTION, passToMarkers } from "./predictions.js";
import { rescoreWaiting } from "./rescore.js";

/** Lets the model learn from the latest marks or edit, and updates the waiting suggestions. */
export async function refreshSuggestions(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  { questionId }: { questionId: string },
): Promise<void> {
  const found = await questionOfJob(app, questionId);
  if (!found) return;
  const question = await retireIfUnfit(app, found);
  const replaced = await app.db.answer.findMany({
    where: {
      questionId,
      state: "WAITING",
      version: { askedNumber: { not: question.current.askedNumber } },
      OR: [{ scoringError: null }, { scoringError: { not: EARLIER_QUESTION } }],
    },
    ...AS_UNSCORED,
  });
  await passToMarkers(app, question, replaced);
  await keepModelCurrent(app, question);
  const model = await servingModel(app, question);
  if (model) await rescoreWaiting(app, question, model);
}
