// What the engine asks of a scoring process, and what it gets back.
import type { Role } from "../../models/meaning/networks.js";
import type { Runner } from "../../models/compute/onnx/protocol.js";
import type { Evaluation } from "../../models/evaluation/index.js";
import type { Screened } from "../../models/guards/screen.js";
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
  "signal" | "readings" | "onProgress" | "resources" | "threads" | "requiresNetwork"
> & {
  usesJudge?: boolean;
};

export interface Asked {
  question: Question;
  language: string;
}

/** Work waits for one that is `awaited`: it is being downloaded, or is down and has served before. */
export type NetworkState = "ready" | "awaited" | "absent";

export interface TrainedModel {
  info: ModelInfo;
  bytes: Uint8Array;
  /** Of `info.heldOut`. Its intervals take seconds on a large set, so the child works it out. */
  evaluation: Evaluation | null;
}

/** What the process may ask of the engine while it works. */
export interface Callbacks extends Partial<ReadingStore> {
  onProgress?: (progress: Progress) => void;
  runNetwork?: Runner;
  /** Whether a model on this install has been fitted with the encoder or the reader of this name. */
  hasWorked?: (name: string) => Promise<boolean>;
}

export type Request = { resources: Resources } & (
  | { type: "train"; options: TrainingRequest; threads: number; givesWay: boolean }
  | { type: "probe"; role: Role; language: string }
  | ({ type: "try"; text: string } & Asked)
  | ({ type: "screen"; texts: string[] } & Asked)
  | { type: "load"; modelId: string; bytes: Uint8Array }
  | { type: "predict" | "explain"; modelId: string; texts: string[]; threshold: number }
);

export interface Replies {
  train: TrainedModel;
  try: ExplainedPrediction[];
  screen: Screened[][];
  probe: NetworkState;
  load: null;
  /** Null when the process does not hold the model. */
  predict: Prediction[] | null;
  explain: ExplainedPrediction[] | null;
}
