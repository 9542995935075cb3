import type { WithEngine } from "../engine/engine.js";
import { modelFailure } from "../engine/failures.js";
import type { Question } from "../questions/lookup.js";
import { readingLike } from "../questions/versions.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import { isOutage, nextRetry } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { refit, servingModel } from "./current-model.js";
import { placeOfFit } from "./fit-size.js";
import { lackedNetworks, reportOf } from "./report.js";
import { queueTraining } from "./runs.js";
import { canLearnFrom, loadTrainingSet, type TrainingSet, unreadExamples } from "./training-set.js";

/** Up to here a refit takes moments, and the networks add little. */
const REFIT_UP_TO_MARKS = 400;
/** Past it, a full training run follows each time the marks have grown by this much. */
const GROWTH_BEFORE_RETRAINING = 1.2;

export function isRefitted({ examples }: TrainingSet): boolean {
  return examples.length <= REFIT_UP_TO_MARKS;
}

/**
 * Has the question's model learn from its latest marks or edit, and gives the code of what kept it
 * from that. A long fit is left to the `fit` queue, unless the caller `waits`.
 */
export async function keepModelCurrent(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  question: Question,
  { waits = false } = {},
): Promise<string | undefined> {
  const { id: questionId } = question;
  const set = await loadTrainingSet(app, question);
  if (!canLearnFrom(set)) {
    if (question.servingModelId !== null && !question.modelPinned) {
      await app.db.question.update({ where: { id: questionId }, data: { servingModelId: null } });
    }
    return undefined;
  }
  const isFixed = question.modelPinned && question.servingModelId !== null;
  if (!isFixed && (await unreadExamples(set)).length > 0) {
    // That queue asks for the refit when it has read them.
    await app.jobs.enqueue(app.db, "judge", { questionId });
    return "JUDGE_PENDING";
  }
  const code = await learnFrom(app, question, set, waits).then(() => undefined, modelFailure);
  if (code) app.log.warn({ questionId, code }, "refitting failed");
  if (isOutage(code)) await app.jobs.enqueue(app.db, "refresh", { questionId }, nextRetry());
  return code;
}

async function learnFrom(
  app: Needs<"db" | "jobs" | "now"> & WithEngine,
  question: Question,
  set: TrainingSet,
  waits: boolean,
) {
  const serving = await servingModel(app, question);
  if (serving && question.modelPinned) return;
  const many = !isRefitted(set);
  const regainsNetwork = serving !== null && (await canRegainNetwork(app, serving, set));
  if (!serving || (!many && (regainsNetwork || !(await alreadyTried(app, serving, set))))) {
    const place = await placeOfFit(app, question, regainsNetwork ? null : serving);
    if (place === "alone" && !waits)
      return app.jobs.enqueue(app.db, "fit", { questionId: question.id });
    await refit(app, set, serving && place === "live" ? "refit" : place);
  }
  if (many && (await dueForTraining(app, set, regainsNetwork))) {
    await app.db.$transaction((tx) => queueTraining(app, tx, question.id, null, {}));
  }
}

async function canRegainNetwork(
  app: WithEngine,
  model: ModelVersion,
  { version }: Pick<TrainingSet, "version">,
): Promise<boolean> {
  for (const role of lackedNetworks(reportOf(model))) {
    if (await app.engine.hasNetwork(role, version.language)) return true;
  }
  return false;
}

/** The latest model may have been fitted to these marks and judged worse than the serving one. */
async function alreadyTried(
  app: Needs<"db">,
  serving: ModelVersion,
  { questionId, digest }: TrainingSet,
) {
  if (serving.trainedOn === digest) return true;
  const where = { questionId, scorer: "auto", trainedOn: digest, number: { gt: serving.number } };
  return (await app.db.modelVersion.count({ where })) > 0;
}

/** A run that failed or was cancelled is not started again unasked until a day has passed. */
async function dueForTraining(
  app: Needs<"db" | "now"> & WithEngine,
  { questionId, version, examples, judging }: TrainingSet,
  regainsNetwork: boolean,
) {
  const dayAgo = new Date(app.now().getTime() - 24 * 60 * 60 * 1000);
  const run = await app.db.trainingRun.findFirst({
    where: { questionId },
    orderBy: { id: "desc" },
  });
  if (run && (!run.finishedAt || (run.status === "FAILED" && run.finishedAt > dayAgo)))
    return false;
  if (regainsNetwork) return true;
  const trained = await app.db.modelVersion.findFirst({
    where: { questionId, version: readingLike(version), quick: false, scorer: "auto" },
    orderBy: { number: "desc" },
    include: { file: { select: { modelId: true } } },
  });
  if (trained && trained.judge !== (judging?.judge.name ?? null)) return true;
  if (trained && (await canRegainNetwork(app, trained, { version }))) return true;
  return !trained?.file || examples.length >= trained.markCount * GROWTH_BEFORE_RETRAINING;
}
