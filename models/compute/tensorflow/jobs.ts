// What can be asked of a back end. Everything is plain data, so it can cross to a child process.
import type { Progress } from "../../model.js";
import type { Architecture } from "./architecture.js";
import type { EncodedText, EncodedWord } from "./batch.js";
import type { Weights } from "./weights.js";

export interface TrainingSettings {
  optimiser: "adam" | "rmsprop";
  rate: number;
  /** What the rate is multiplied by after each epoch. */
  rateDecay: number;
  loss: "cross-entropy" | "squared-error";
  batchSize: number;
  epochs: number;
  /** Stops after this many epochs that are no better than the best. */
  patience: number;
  selectBy: "squared-error" | "kappa";
  dropout: { word: number; input: number; output: number };
  /** The weights that are kept are a running average over about this many epochs. */
  averageEpochs: number;
  /** Over wide inputs, Glorot's start is noise that training leaves in. */
  startsSmall?: boolean;
  /** The most steps that a unit of the LSTM remembers at the start. By default, each halves its memory at every step. */
  longestMemory?: number;
}

export interface MarkedText extends EncodedText {
  /** From 0, the lowest mark, to 1, the highest. */
  target: number;
}

export interface TrainingJob {
  architecture: Architecture;
  settings: TrainingSettings;
  /** Weights that do not start at random. */
  pretrained?: Weights;
  lexicon: EncodedWord[];
  train: MarkedText[];
  /** With none, the last epoch is kept. */
  dev: MarkedText[];
  /** One step of the scale, in the targets' units. */
  step: number;
  seed: number;
}

export interface TrainingWatch {
  signal?: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface ScoringJob {
  architecture: Architecture;
  weights: Weights;
  lexicon: EncodedWord[];
  texts: EncodedText[];
}

/** The baseline and all the credit add up to the estimate. */
export interface Credit {
  baseline: number;
  words: number[];
  /** Summed over the sentences. */
  sentenceFeatures: number[];
  textFeatures: number[];
  /** For each word or sentence, adding up to 1. Empty for a network without attention. */
  attention: number[];
}

export interface Backend {
  device(): Promise<string>;
  train(job: TrainingJob, watch: TrainingWatch): Promise<Weights>;
  estimate(job: ScoringJob): Promise<number[]>;
  credit(job: ScoringJob): Promise<Credit[]>;
}
