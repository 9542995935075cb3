import type { WithEngine } from "../engine/engine.js";
import type { Question } from "../questions/lookup.js";
import type { ModelVersion, PinLoss } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { judgeFor } from "./judge-use.js";
import { lackedNetworks, reportOf } from "./report.js";

async function whyUnfit(
  app: Needs<"db"> & WithEngine,
  question: Question,
  model: ModelVersion,
): Promise<PinLoss | null> {
  if (model.judge && model.judge !== (await judgeFor(app, question))?.name) return "JUDGE_CHANGED";
  if (!lackedNetworks(reportOf(model)).includes("reader")) return null;
  const reader = await app.engine.networkState("live", "reader", question.current.language);
  return reader === "absent" ? null : "READER_ADDED";
}

/**
 * A model stops serving, even if it is pinned, without the judge that it was calibrated on, or when
 * there is a reader that it lacks: it would release denials. Only questions in use come by here.
 */
export async function retireIfUnfit<Row extends Question>(
  app: Needs<"db" | "jobs"> & WithEngine,
  question: Row,
): Promise<Row> {
  const { id, servingModelId, modelPinned } = question;
  if (servingModelId === null) return question;
  const model = await app.db.modelVersion.findUnique({ where: { id: servingModelId } });
  const lostPinCause = model && (await whyUnfit(app, question, model));
  if (!lostPinCause) return question;
  const retired = { servingModelId: null, modelPinned: false };
  await app.db.$transaction(async (tx) => {
    await tx.question.updateMany({
      where: { id, servingModelId },
      data: { ...retired, ...(modelPinned && { lostPinId: servingModelId, lostPinCause }) },
    });
    await app.jobs.enqueue(tx, "refresh", { questionId: id });
  });
  return { ...question, ...retired };
}
