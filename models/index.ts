/** Scoring as a library. Importing it is cheap: the members load when they are first used. */
import type { Model, Resources, TrainOptions } from "./model.js";

export { watchDownloads } from "./compute/onnx/runner.js";
export { ModelError, type ModelErrorCode } from "./errors.js";
export * from "./evaluation/index.js";
export { SCORER_DESCRIPTIONS, SCORER_NAMES, type ScorerName } from "./members/registry.js";
export * from "./model.js";
export * from "./prediction.js";
export * from "./question.js";
export { splitIntoPoints } from "./rubric/split-reference.js";
export { agrees, checkScale, inferScale, nearestStep, stepsOf } from "./scale.js";

/** Trains a model from a question and any number of marked answers, including none. */
export async function trainModel(options: TrainOptions): Promise<Model> {
  const { train } = await import("./pipeline/train.js");
  return train(options);
}

/** Opens what `Model.save` gave. */
export async function loadModel(bytes: Uint8Array, resources: Resources = {}): Promise<Model> {
  const { load } = await import("./pipeline/load.js");
  return load(bytes, resources);
}
