/** From encoded answers and their marks to a network's weights, whatever encoded them. */
import { architectureSchema, type Architecture } from "../../compute/tensorflow/architecture.js";
import type { Backend, ScoringJob, TrainingSettings } from "../../compute/tensorflow/jobs.js";
import type { Weights } from "../../compute/tensorflow/weights.js";
import { ModelError } from "../../errors.js";
import type { Progress, TrainOptions } from "../../model.js";
import type { Example, ScaledQuestion } from "../../question.js";
import { Random } from "../../random.js";
import type { Recipe } from "./recipes.js";
import type { StoredNetwork } from "./stored-network.js";

const DEV_SHARE = 0.15;
/** Fewer development marks than this would choose an epoch by chance. */
const MIN_DEV_MARKS = 8;
/** Few marks get smaller batches, so that an epoch still takes about this many steps. */
const MIN_STEPS_PER_EPOCH = 16;
const MAX_SOFTMAX_LEVELS = 101;

export interface Lesson<Row extends Example = Example> extends Pick<
  TrainOptions,
  "epochs" | "signal"
> {
  question: ScaledQuestion;
  train: readonly Row[];
  /** Chooses the best epoch, and is never trained on. May be empty. */
  dev: readonly Row[];
  seed: number;
  onProgress: (progress: Progress) => void;
}

/** With development rows of its own, if it was given none and can spare them. */
export function withDevRows<Row extends Example>(lesson: Lesson<Row>): Lesson<Row> {
  const { train, dev, seed } = lesson;
  if (train.length === 0) {
    throw new ModelError("INVALID_EXAMPLES", "A network needs marked answers to learn from.");
  }
  const count = Math.round(train.length * DEV_SHARE);
  if (dev.length > 0 || count < MIN_DEV_MARKS) return lesson;
  const shuffled = new Random(seed).shuffled(train);
  return { ...lesson, train: shuffled.slice(count), dev: shuffled.slice(0, count) };
}

interface Material
  extends Pick<ScoringJob, "lexicon" | "texts">, Pick<Recipe, "output" | "training"> {
  layers: Omit<Architecture, "outputs">;
  pretrained?: Weights;
  /** The share of the progress bar that encoding took. */
  done: number;
}

/** The material's texts are those of the training rows, and then of the development rows. */
export async function trainNetwork(
  backend: Backend,
  { question, train, dev, seed, epochs, signal, onProgress }: Lesson,
  { layers, output, training, lexicon, texts, pretrained, done }: Material,
): Promise<StoredNetwork> {
  const examples = [...train, ...dev];
  // A rare top mark must stay within reach, even if it falls among the development rows.
  const lowest = examples.reduce((least, { score }) => Math.min(least, score), Infinity);
  const highest = examples.reduce((most, { score }) => Math.max(most, score), -Infinity);
  const span = highest - lowest || question.scale.step;
  const marked = texts.map((text, index) => ({
    ...text,
    target: (examples[index]!.score - lowest) / span,
  }));

  const levels = Math.min(MAX_SOFTMAX_LEVELS, Math.ceil(span / question.scale.step) + 1);
  const architecture = architectureSchema.parse({
    ...layers,
    outputs: output === "softmax" ? levels : 1,
  });
  const weights = await backend.train(
    {
      ...{ architecture, pretrained, lexicon, seed },
      settings: settingsFor(training, train.length, epochs),
      train: marked.slice(0, train.length),
      dev: marked.slice(train.length),
      step: question.scale.step / span,
    },
    {
      signal,
      onProgress: ({ stage, fraction }) =>
        onProgress({ stage, fraction: done + (1 - done) * fraction }),
    },
  );
  onProgress({ stage: "Trained the network", fraction: 1 });
  return { settings: { architecture, lowest, highest }, weights };
}

function settingsFor(settings: TrainingSettings, marks: number, epochs?: number): TrainingSettings {
  return {
    ...settings,
    batchSize: Math.min(settings.batchSize, Math.ceil(marks / MIN_STEPS_PER_EPOCH)),
    ...(epochs !== undefined && { epochs, patience: Infinity }),
  };
}
