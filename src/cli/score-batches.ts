import { Option } from "commander";
import {
  DEFAULT_CONFIDENCE_THRESHOLD,
  loadModel,
  type Model,
  type Progress,
  type ScoreOptions,
} from "../../models/index.js";
import { checkJudgeSettings } from "../../models/judge/settings.js";
import { readingsFrom } from "./judge-options.js";
import { readInput } from "./local-files.js";
import { probability } from "./option-values.js";
import { type ResourceOptions, resourcesFrom } from "./resource-options.js";

export interface ModelOptions extends ResourceOptions {
  model: string;
  threshold: number;
}

export interface OpenModel {
  model: Model;
  scoring: ScoreOptions;
  batchSize: number;
}

const BATCH_SIZE = 256;
const TURNS_OF_THE_JUDGE = 4;

export function modelOptions(): Option[] {
  return [
    new Option("--model <file>", "a model from comarker train").makeOptionMandatory(),
    new Option("--threshold <n>", "the confidence below which a score needs review")
      .argParser(probability)
      .default(DEFAULT_CONFIDENCE_THRESHOLD),
  ];
}

export async function openModel(options: ModelOptions): Promise<OpenModel> {
  const resources = resourcesFrom(options);
  const model = await readInput(options.model, (bytes) => loadModel(bytes, resources));
  if (resources.judge && !model.info.judge) {
    console.error("Warning: The model was trained without a judge, so the judge is not asked.");
  }
  const calls = resources.judge && checkJudgeSettings(resources.judge).concurrency;
  return {
    model,
    scoring: { threshold: options.threshold, readings: await readingsFrom(options) },
    batchSize: model.info.judge && calls ? calls * TURNS_OF_THE_JUDGE : BATCH_SIZE,
  };
}

/** Batches keep the progress moving, and a large file's explanations out of memory. */
export function* inBatches<T>(
  answers: readonly T[],
  batchSize: number,
  onProgress: (progress: Progress) => void,
): Generator<T[]> {
  const stage = `Scoring ${answers.length} ${answers.length === 1 ? "answer" : "answers"}`;
  for (let start = 0; start < answers.length; start += batchSize) {
    onProgress({ stage, fraction: start / answers.length });
    yield answers.slice(start, start + batchSize);
  }
  onProgress({ stage: "Done", fraction: 1 });
}
