import { ModelError } from "../../models/errors.js";
import type { Progress } from "../../models/model.js";
import type { WithEngine } from "../engine/engine.js";
import type { TrainedModel } from "../engine/protocol.js";
import { WITH_VERSION } from "../questions/lookup.js";
import type { TrainingRun } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { nextRetry } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { requireEvidence } from "./current-model.js";
import { judgePending } from "./judge-use.js";
import { failure, runOptions, UNFINISHED } from "./runs.js";
import { lockQuestion, storeModel } from "./store-model.js";
import { loadTrainingSet, requestToFit, type TrainingSet, unreadExamples } from "./training-set.js";

const CRASHES_ALLOWED = 3;
const PROGRESS_INTERVAL_MS = 500;

/**
 * Takes a run, also from a worker that died with it. Each taking raises `attempt`, and every write
 * names its own, so a worker that has lost the run can change nothing.
 */
export async function runTraining(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  { runId }: { runId: string },
  signal: AbortSignal,
): Promise<void> {
  const [run] = await app.db.trainingRun.updateManyAndReturn({
    where: { id: runId, ...UNFINISHED },
    data: { status: "RUNNING", attempt: { increment: 1 }, progress: 0, stage: "Starting" },
  });
  if (!run) return;
  try {
    let stored = false;
    while (!stored) {
      const question = await app.db.question.findUnique({
        where: { id: run.questionId },
        ...WITH_VERSION,
      });
      if (!question) return;
      const set = requireEvidence(await loadTrainingSet(app, question));
      const { scorer = "auto" } = runOptions.parse(run.options);
      if (scorer === "auto" && (await unreadExamples(set)).length > 0) throw judgePending();
      const trained = await train(app, run, set, signal);
      stored = !trained || (await finish(app, run, set, trained));
    }
  } catch (error) {
    if (!(error instanceof ModelError || error instanceof AppError)) throw error;
    if (error.code === "ENCODER_UNAVAILABLE") return waitFor("the sentence encoder", app, run);
    if (error.code === "READER_UNAVAILABLE") return waitFor("the reader", app, run);
    if (error.code === "STILL_DOWNLOADING") return waitFor("a download", app, run);
    if (error.code === "JUDGE_PENDING") {
      await waitFor("the judge", app, run);
      return app.jobs.enqueue(app.db, "judge", { questionId: run.questionId });
    }
    const crashed = error.code === "SCORING_FAILED";
    if (crashed && run.attempt < CRASHES_ALLOWED) throw error;
    const message = crashed
      ? "Training stopped unexpectedly several times. Ask the operator to check the server's memory."
      : error.message;
    await app.db.trainingRun.updateMany({
      where: ours(run),
      data: failure(app, error.code, message),
    });
  }
}

/** The wait is no crash, and does not count as one. */
function waitFor(what: string, app: Needs<"db" | "jobs">, run: TrainingRun): Promise<void> {
  return app.db.$transaction(async (tx) => {
    const { count } = await tx.trainingRun.updateMany({
      where: ours(run),
      data: {
        status: "QUEUED",
        attempt: run.attempt - 1,
        progress: 0,
        stage: `Waiting for ${what}`,
      },
    });
    if (count > 0) await app.jobs.enqueue(tx, "train", { runId: run.id }, nextRetry());
  });
}

function ours({ id, attempt }: TrainingRun) {
  return { id, attempt, status: "RUNNING" as const };
}

/** Null when the run was cancelled, or taken by another worker. */
async function train(
  app: Needs<"db" | "log"> & WithEngine,
  run: TrainingRun,
  set: TrainingSet,
  signal: AbortSignal,
) {
  const lost = new AbortController();
  let latest: Progress = { stage: "Starting", fraction: 0 };
  const report = async () => {
    const data = { stage: latest.stage, progress: latest.fraction };
    const { count } = await app.db.trainingRun.updateMany({ where: ours(run), data });
    if (count === 0) lost.abort();
  };
  const timer = setInterval(() => {
    report().catch(() => app.log.warn({ runId: run.id }, "could not record training progress"));
  }, PROGRESS_INTERVAL_MS);
  try {
    return await app.engine.trainAlone(
      { ...runOptions.parse(run.options), ...requestToFit(set) },
      set,
      AbortSignal.any([signal, lost.signal]),
      (progress) => (latest = progress),
    );
  } catch (error) {
    if (lost.signal.aborted) return null;
    throw error;
  } finally {
    clearInterval(timer);
  }
}

/** False when the question changed under the run, which must then start again. */
function finish(
  app: Needs<"db" | "jobs" | "now">,
  run: TrainingRun,
  set: TrainingSet,
  trained: TrainedModel,
) {
  return app.db.$transaction(async (tx) => {
    await lockQuestion(tx, run.questionId);
    const { count } = await tx.trainingRun.updateMany({
      where: ours(run),
      data: { stage: "Saving" },
    });
    if (count === 0) return true;
    const stored = await storeModel(
      app,
      tx,
      set,
      trained,
      run.requestedBy ? "requested" : "automatic",
    );
    if (!stored) return false;
    await tx.trainingRun.update({
      where: { id: run.id },
      data: {
        status: "SUCCEEDED",
        stage: null,
        progress: 1,
        modelId: stored.model.id,
        warning: stored.warning,
        finishedAt: app.now(),
      },
    });
    await app.jobs.enqueue(tx, "refresh", { questionId: run.questionId });
    return true;
  });
}
