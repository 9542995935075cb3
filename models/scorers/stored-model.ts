import type { Model, ModelInfo, Resources } from "../model.js";
import { Confidence, type Trial } from "./calibration/confidence.js";
import { loadWording } from "./kernel/wording.js";
import { readModelFile } from "./model-file.js";
import type { SavedScorer } from "./scorer.js";
import { TrainedModel } from "./trained-model.js";
import { WeightedSum } from "./weighted-sum.js";

interface Stored {
  info: ModelInfo;
  offset: number;
  parts: { weight: number; saved: SavedScorer }[];
  trials: Trial[];
}

export function load(bytes: Uint8Array, _resources: Resources): Model {
  const { info, offset, parts, trials } = readModelFile(bytes) as Stored;
  const sum = new WeightedSum(
    offset,
    parts.map(({ weight, saved }) => ({ kind: "wording", weight, scorer: loadWording(saved) })),
  );
  return new TrainedModel(info, sum, new Confidence(info.question.scale, trials));
}
