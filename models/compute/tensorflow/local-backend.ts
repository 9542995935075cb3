import * as tf from "@tensorflow/tfjs-core";
import { creditOf } from "./credit.js";
import { estimates } from "./estimates.js";
import type { Backend, ScoringJob } from "./jobs.js";
import { Network, weightTensors } from "./network.js";
import type { Operations } from "./operations.js";
import { train } from "./training.js";

/** Runs jobs in this thread. No tensor outlives its job, so a model needs no disposing. */
export function localBackend(
  ops: Operations,
  device: string,
  forTraining = () => Promise.resolve(ops),
): Backend {
  const networkOf = ({ architecture, weights }: ScoringJob) =>
    new Network(ops, architecture, weightTensors(architecture, weights));

  return {
    device: () => Promise.resolve(device),
    async train(job, watch) {
      await loadGradients();
      return train(await forTraining(), job, watch);
    },
    estimate: (job) =>
      Promise.resolve(tf.tidy(() => estimates(networkOf(job), job.lexicon, job.texts))),
    async credit(job) {
      await loadGradients();
      return tf.tidy(() => {
        const network = networkOf(job);
        return job.texts.map((text) =>
          tf.tidy(() => ({ ...creditOf(network, job.lexicon, text) })),
        );
      });
    },
  };
}

/** tfjs-core's Node build registers no gradients. tfjs-layers is the smallest package that does. */
async function loadGradients(): Promise<void> {
  await import("@tensorflow/tfjs-layers");
}
