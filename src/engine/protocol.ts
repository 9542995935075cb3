// What the engine asks of a scoring process, and what it gets back.
import type { Evaluation } from "../../models/evaluation/index.js";
import type {
  ModelInfo,
  Progress,
  ReadingStore,
  Resources,
  TrainOptions,
} from "../../models/model.js";
import type { ExplainedPrediction, Prediction } from "../../models/prediction.js";
import type { Question } from "../../models/question.js";

export type TrainingRequest = Omit<
  TrainOptions,
  "signal" | "readings" | "onProgress" | "resources" | "threads"
> & { usesJudge?: boolean };

export interface TrainedModel {
  info: ModelInfo;
  bytes: Uint8Array;
  /** Of `info.heldOut`. Its intervals take seconds on a large set, so the child works it out. */
  evaluation: Evaluation | null;
}

/** What the process may ask of the engine while it works. */
export interface Callbacks extends Partial<ReadingStore> {
  onProgress?: (progress: Progress) => void;
}

export type Request = { resources: Resources } & (
  | { type: "train"; options: TrainingRequest; threads: number; givesWay: boolean }
  | { type: "probe" }
  | { type: "try"; question: Question; text: string }
  | { type: "load"; modelId: string; bytes: Uint8Array }
  | { type: "predict" | "explain"; modelId: string; texts: string[]; threshold: number }
);

export interface Replies {
  train: TrainedModel;
  try: ExplainedPrediction[];
  probe: boolean;
  load: null;
  /** Null when the process does not hold the model. */
  predict: Prediction[] | null;
  explain: ExplainedPrediction[] | null;
}
