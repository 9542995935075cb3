import type { FitPlace, WithEngine } from "../engine/engine.js";
import type { Question } from "../questions/lookup.js";
import { servingOn } from "../questions/versions.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { placeOfFit } from "./fit-size.js";
import { retireIfUnfit } from "./retire.js";
import { storeModel } from "./store-model.js";
import { canLearnFrom, loadTrainingSet, requestToFit, type TrainingSet } from "./training-set.js";

export function servingModel(app: Needs<"db">, question: Question): Promise<ModelVersion | null> {
  return app.db.modelVersion.findFirst({ where: servingOn(question) });
}

/** The model to score with. A question that has none gets one from what it holds. */
export async function currentModel(
  app: Needs<"db" | "jobs"> & WithEngine,
  asked: Question,
): Promise<ModelVersion> {
  const question = await retireIfUnfit(app, asked);
  const serving = await servingModel(app, question);
  if (serving) return serving;
  const set = requireEvidence(await loadTrainingSet(app, question));
  await set.judging?.judge.read(set.judging.briefing, set);
  await refit(app, set, await placeOfFit(app, question, null));
  const fitted = await servingModel(app, question);
  if (fitted) return fitted;
  throw new AppError("CONFLICT", "The question changed a moment ago. Try again.", {
    retryable: true,
  });
}

export function requireEvidence(set: TrainingSet): TrainingSet {
  if (canLearnFrom(set)) return set;
  throw new AppError(
    "NOTHING_TO_SCORE_FROM",
    "This question has no model, reference answer or key point to score from. Add a reference answer, or add marked examples and train a model.",
  );
}

const refitsUnderWay = new Map<string, Promise<void>>();

/** Fits and stores a model with no networks. Callers that need the same one share the fit. */
export function refit(
  app: Needs<"db" | "jobs"> & WithEngine,
  set: TrainingSet,
  place: FitPlace,
): Promise<void> {
  const key = `${set.questionId} ${set.digest}`;
  const fit = async () => {
    const trained = await app.engine.refit(place, requestToFit(set), set);
    await app.db.$transaction((tx) => storeModel(app, tx, set, trained, "refit"));
  };
  const underWay = refitsUnderWay.get(key) ?? fit().finally(() => refitsUnderWay.delete(key));
  refitsUnderWay.set(key, underWay);
  return underWay;
}
