import type { ExplainedPrediction, Prediction } from "./prediction.js";
import type { Example, Question, ScaledQuestion } from "./question.js";

/** With fewer marks than this, every prediction needs review. */
export const MARKS_BEFORE_TRUST = 20;
/** The same, beside a judge that those marks have borne out. */
export const MARKS_BESIDE_A_PROVEN_JUDGE = 10;
export const DEFAULT_CONFIDENCE_THRESHOLD = 0.8;

export interface Progress {
  /** What is being done, in words for the person who waits. */
  stage: string;
  /** The share of the whole run that is done, from 0 to 1. */
  fraction: number;
}

export interface ProgressWatcher {
  onProgress?: (progress: Progress) => void;
}

/** How far one file of a pretrained network has come, in bytes. */
export interface Download {
  name: string;
  received: number;
  total: number;
}

/** Where the files that models share are found, and what runs the networks. */
export interface Resources {
  /** A word2vec or GloVe file to use instead of the built-in vectors. */
  vectors?: string;
  /** A LIWC `.dic` file to use instead of the built-in psychological categories. */
  liwc?: string;
  /** A folder that holds a sentence encoder, a name on huggingface.co, or `none`. */
  encoder?: string;
  /** The same for the reader, which is a model of natural language inference. */
  reader?: string;
  /** The same for the model that the scorer `bert` tunes. */
  bert?: string;
  /** Where downloads are kept. */
  cacheDir?: string;
  backend?: "wasm" | "native";
  /** Off by default. A model that was trained with one needs one of the same name to score. */
  judge?: JudgeSettings;
}

/** A language model that reads each answer. docs/judge.md has the defaults. */
export interface JudgeSettings {
  /** Its name at the endpoint. With no `url`, the path of a `.gguf` file. */
  model: string;
  /** The base of an OpenAI-compatible API, such as `http://localhost:8000/v1`. */
  url?: string;
  key?: string;
  concurrency?: number;
  timeoutMs?: number;
  contextTokens?: number;
  /** For a file's model. */
  threads?: number;
  /** Asks for no verdicts and no feedback, which take most of the time. */
  marksOnly?: boolean;
  /** Never calls it: a text with no stored reading fails with `JUDGE_PENDING`. */
  storedOnly?: boolean;
}

/** Names what a slow member, such as the sentence encoder, made of one text. */
export interface ReadingKey {
  /** The very string that the caller gave: an answer, an example or a part of the question. */
  text: string;
  /** Who read it. For the encoder, that is its name and its checksum. */
  member: string;
  /** A short digest of all that the member was shown. It never depends on the scale. */
  inputs: string;
}

/** Keeps readings, so that none is made twice. It may forget any of them at any time. */
export interface ReadingStore {
  /** One entry for each key, in their order. No call holds a key twice. */
  get(keys: readonly ReadingKey[]): Promise<(Uint8Array | undefined)[]>;
  /** Two callers may put the same reading at once. */
  put(readings: readonly (ReadingKey & { value: Uint8Array })[]): Promise<void>;
}

export interface TrainOptions {
  question: Question;
  examples?: Example[];
  /** Used only to select and calibrate. */
  dev?: Example[];
  /** The answers' language, as a BCP 47 tag. English by default. */
  language?: string;
  /** One of `SCORER_NAMES`. */
  scorer?: string;
  /** Leaves the networks out of `auto`, so that it trains in moments. */
  quick?: boolean;
  /** Asked when the encoder or the reader of this name is down. If so, training fails instead of doing without it. */
  requiresNetwork?: (name: string) => Promise<boolean>;
  /** The judge is shown examples from among the first so many. By default, from among all. */
  judgeExamplesFrom?: number;
  /** The ids of examples that it must not be shown, for a reason that their words alone do not show. */
  keptFromJudge?: readonly string[];
  /** Gives a network the settings of its paper. */
  preset?: "paper";
  /** Runs exactly this many epochs. */
  epochs?: number;
  threads?: number;
  seed?: number;
  resources?: Resources;
  /** By default, recent readings are kept in memory. */
  readings?: ReadingStore;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** How the model scored one marked answer when it had not trained on it. */
export interface HeldOutScore {
  id: string;
  human: number;
  score: number;
  confidence: number;
}

export interface JudgeInfo {
  name: string;
  /** Whether the marks bear it out, so that scores need no review from fewer of them. */
  isProven: boolean;
  /** How far it may move a score from the other members' estimate, without a review. */
  tolerance: number;
  /** The mark that it expected for each marked answer that it could read, before any correction. */
  estimates: { id: string; human: number; estimate: number }[];
}

export function marksBeforeTrust({ judge }: { judge?: Pick<JudgeInfo, "isProven"> }): number {
  return judge?.isProven ? MARKS_BESIDE_A_PROVEN_JUDGE : MARKS_BEFORE_TRUST;
}

export interface ModelInfo {
  scorer: string;
  /** A BCP 47 tag. */
  language: string;
  /** Each of its key points and criteria has an id. */
  question: ScaledQuestion;
  markCount: number;
  /** The names of the encoder and the reader, if it has them. */
  networks: string[];
  /** The blend, by the names of the registry. */
  members: { name: string; weight: number }[];
  /** Empty for a model with too few marks to be validated. */
  heldOut: HeldOutScore[];
  /** What the model lacks, such as the sentence encoder, in words for the operator. */
  warnings: string[];
  /** Only if the model has one. */
  judge?: JudgeInfo;
}

export interface ScoreOptions {
  /** The confidence below which a prediction needs review. */
  threshold?: number;
  /** By default, recent readings are kept in memory. */
  readings?: ReadingStore;
}

/** A trained model. Results come in the order of the texts, and none depends on another. */
export interface Model {
  readonly info: ModelInfo;
  predict(texts: readonly string[], options?: ScoreOptions): Promise<Prediction[]>;
  explain(texts: readonly string[], options?: ScoreOptions): Promise<ExplainedPrediction[]>;
  /** The model file, which `loadModel` opens. */
  save(): Uint8Array;
}
