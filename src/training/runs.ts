import { z } from "zod";
import { SCORER_NAMES } from "../../models/index.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { assignmentsInReach, found } from "../access/reach.js";
import type { WithEngine } from "../engine/engine.js";
import type { Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { TrainingRun } from "../runtime/db/generated/client.js";
import { parseInput } from "../runtime/input.js";
import type { Needs } from "../runtime/runtime.js";
import { requireEvidence } from "./current-model.js";
import { lockQuestion } from "./store-model.js";
import { loadTrainingSet } from "./training-set.js";

const optional = <T>(schema: z.ZodType<T>) =>
  schema.nullish().transform((value) => value ?? undefined);

export const runOptions = z.object({
  scorer: optional(z.enum(SCORER_NAMES)),
  epochs: optional(z.int().min(1).max(200)),
  seed: optional(z.int().min(0)),
});

export const UNFINISHED = { status: { in: ["QUEUED" as const, "RUNNING" as const] } };

export async function requestTraining(
  app: Needs<"db" | "jobs" | "now"> & WithEngine,
  principal: Principal,
  question: Question,
  input: z.input<typeof runOptions>,
): Promise<TrainingRun> {
  const options = parseInput(runOptions, input);
  requireEvidence(await loadTrainingSet(app, question));
  return app.db.$transaction(async (tx) => {
    const run = await queueTraining(app, tx, question.id, principal.id, options);
    await audit(tx, {
      ...doneBy(principal, question.assignmentId),
      action: "TRAINING_REQUESTED",
      subjectId: run.id,
    });
    return run;
  });
}

/** A run that has not started yet takes the new options, so a double click trains once. */
export async function queueTraining(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  questionId: string,
  requestedBy: string | null,
  options: Partial<z.output<typeof runOptions>>,
): Promise<TrainingRun> {
  await lockQuestion(tx, questionId);
  const [waiting] = await tx.trainingRun.updateManyAndReturn({
    where: { questionId, status: "QUEUED" },
    data: requestedBy === null ? { questionId } : { requestedBy, options },
  });
  // An automatic run that is under way would delay the one that was asked for, or overrule it.
  if (requestedBy !== null) {
    await tx.trainingRun.updateMany({
      where: { questionId, status: "RUNNING", requestedBy: null },
      data: failure(app, "CANCELLED", "A run that was asked for took its place."),
    });
  }
  if (waiting) return waiting;
  // A tenant with many runs under way yields to one with few.
  const tenant = { assignments: { some: { questions: { some: { id: questionId } } } } };
  const underWay = await tx.trainingRun.count({
    where: { ...UNFINISHED, question: { assignment: { tenant } } },
  });
  const run = await tx.trainingRun.create({ data: { questionId, requestedBy, options } });
  await app.jobs.enqueue(tx, "train", { runId: run.id }, { priority: -underWay });
  return run;
}

export function findTrainingRun(
  app: Needs<"db">,
  principal: Principal,
  id: string,
): Promise<TrainingRun> {
  const where = { id, question: { assignment: assignmentsInReach(principal) } };
  return found("training run", app.db.trainingRun.findFirst({ where }));
}

/** The worker notices within a second. A run that has finished is left as it is. */
export async function cancelTraining(
  app: Needs<"db" | "now">,
  { id }: TrainingRun,
): Promise<TrainingRun> {
  await app.db.trainingRun.updateMany({
    where: { id, ...UNFINISHED },
    data: failure(app, "CANCELLED", "Training was cancelled."),
  });
  return app.db.trainingRun.findUniqueOrThrow({ where: { id } });
}

export function failure(app: Needs<"now">, errorCode: string, errorMessage: string) {
  return { status: "FAILED" as const, errorCode, errorMessage, finishedAt: app.now() };
}
