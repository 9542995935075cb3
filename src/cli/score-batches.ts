import { Option } from "commander";
import {
  DEFAULT_CONFIDENCE_THRESHOLD,
  loadModel,
  type Model,
  type Progress,
} from "../../models/index.js";
import { readInput } from "./local-files.js";
import { probability } from "./option-values.js";
import { type ResourceOptions, resourcesFrom } from "./resource-options.js";

export interface ModelOptions extends ResourceOptions {
  model: string;
  threshold: number;
}

const BATCH_SIZE = 256;

export function modelOptions(): Option[] {
  return [
    new Option("--model <file>", "a model from comarker train").makeOptionMandatory(),
    new Option("--threshold <n>", "the confidence below which a score needs review")
      .argParser(probability)
      .default(DEFAULT_CONFIDENCE_THRESHOLD),
  ];
}

export function openModel(options: ModelOptions): Promise<Model> {
  return readInput(options.model, (bytes) => loadModel(bytes, resourcesFrom(options)));
}

/** Batches keep the progress moving, and a large file's explanations out of memory. */
export function* inBatches<T>(
  answers: readonly T[],
  onProgress: (progress: Progress) => void,
): Generator<T[]> {
  const stage = `Scoring ${answers.length} ${answers.length === 1 ? "answer" : "answers"}`;
  for (let start = 0; start < answers.length; start += BATCH_SIZE) {
    onProgress({ stage, fraction: start / answers.length });
    yield answers.slice(start, start + BATCH_SIZE);
  }
  onProgress({ stage: "Done", fraction: 1 });
}
