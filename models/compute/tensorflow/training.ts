import { setImmediate } from "node:timers/promises";
import * as tf from "@tensorflow/tfjs-core";
import { cancelled } from "../../cancellation.js";
import { quadraticWeightedKappa } from "../../evaluation/index.js";
import { Random } from "../../random.js";
import { intoBatches, makeBatch, NO_WORD } from "./batch.js";
import { estimates } from "./estimates.js";
import type { MarkedText, TrainingJob, TrainingSettings, TrainingWatch } from "./jobs.js";
import { lossOf } from "./loss.js";
import { Network, weightTensors, type Dropout } from "./network.js";
import type { Operations } from "./operations.js";
import { Optimiser } from "./optimiser.js";
import { sum } from "./row-mix.js";
import { initialWeights, type Weights } from "./weights.js";

/** Trains a network, and gives the weights of its best epoch on the development texts. */
export async function train(
  ops: Operations,
  job: TrainingJob,
  watch: TrainingWatch,
): Promise<Weights> {
  const { architecture, settings } = job;
  const random = new Random(job.seed);
  let best = {
    merit: -Infinity,
    epoch: 0,
    weights: initialWeights(job, random),
  };
  const averageSteps = settings.averageEpochs * Math.ceil(job.train.length / settings.batchSize);
  const start = weightTensors(architecture, best.weights);
  const optimiser = new Optimiser(ops, settings.optimiser, averageSteps, start);
  tf.dispose([...start.values()]);
  const learner = new Network(
    ops,
    architecture,
    optimiser.weights("value"),
    dropoutOf(settings, random),
  );
  const averaged = new Network(ops, architecture, optimiser.weights("average"));

  try {
    for (let epoch = 1; epoch <= settings.epochs; epoch++) {
      const rate = settings.rate * settings.rateDecay ** (epoch - 1);
      const groups = shuffledBatches(job.train, settings.batchSize, random);
      for (const [index, texts] of groups.entries()) {
        await setImmediate();
        if (watch.signal?.aborted) throw cancelled();
        const batch = makeBatch(
          job.lexicon,
          texts.map((text) => withWordsDropped(text, settings.dropout.word, random)),
        );
        const targets = texts.map((text) => text.target);
        optimiser.minimise(
          () => lossOf(learner.run(learner.embed(batch), batch.layout), targets, settings.loss),
          rate,
        );
        watch.onProgress({
          stage: `Training the network, epoch ${epoch}`,
          fraction: (epoch - 1 + (index + 1) / groups.length) / settings.epochs,
        });
      }

      const merit = meritOf(averaged, job);
      if (merit >= best.merit) {
        const weights = [...optimiser.weights("average")].map(([name, value]) => [
          name,
          value.dataSync(),
        ]);
        best = { merit, epoch, weights: Object.fromEntries(weights) as Weights };
      } else if (epoch - best.epoch >= settings.patience) {
        break;
      }
    }
    return best.weights;
  } finally {
    optimiser.dispose();
  }
}

/**
 * Batches of roughly like length. Longer answers earn more, so a strict sort would fill each batch
 * with one mark, and the steps would pull back and forth.
 */
function shuffledBatches(
  texts: readonly MarkedText[],
  size: number,
  random: Random,
): MarkedText[][] {
  const sorted = texts
    .map((text) => ({ text, key: Math.log(text.words.length) + random.normal() }))
    .sort((a, b) => a.key - b.key)
    .map(({ text }) => text);
  const evenSize = Math.ceil(texts.length / Math.ceil(texts.length / size));
  return random.shuffled(intoBatches(sorted, evenSize, (text) => text.words.length));
}

function withWordsDropped(text: MarkedText, rate: number, random: Random): MarkedText {
  return { ...text, words: text.words.map((word) => (random.next() < rate ? NO_WORD : word)) };
}

function dropoutOf({ dropout }: TrainingSettings, random: Random): Dropout {
  return (values, place) => {
    const rate = dropout[place];
    if (rate === 0) return values;
    const mask = new Float32Array(values.size);
    for (let index = 0; index < mask.length; index++) {
      if (random.next() >= rate) mask[index] = 1 / (1 - rate);
    }
    return tf.mul(values, tf.tensor2d(mask, values.shape));
  };
}

/** How well the network scores the development texts. Higher is better; with none, all epochs tie. */
function meritOf(network: Network, { lexicon, dev, settings, step }: TrainingJob): number {
  const estimated = estimates(network, lexicon, dev);
  const targets = dev.map((text) => text.target);
  if (settings.selectBy === "squared-error") {
    return -sum(estimated.map((estimate, index) => (estimate - targets[index]!) ** 2));
  }
  const rounded = estimated.map((estimate) => Math.round(estimate / step) * step);
  return quadraticWeightedKappa(targets, rounded).value ?? 0;
}
