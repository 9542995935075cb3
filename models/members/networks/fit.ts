import { pause } from "../../cancellation.js";
import { openBackend } from "../../compute/tensorflow/backend.js";
import type { Language } from "../../language/index.js";
import type { Resources, TrainOptions } from "../../model.js";
import { FittedNetwork } from "./fitted-network.js";
import { NETWORKS, type NetworkName } from "./recipes.js";
import { TextReader } from "./text-reader.js";
import { trainNetwork, withDevRows, type Lesson } from "./training.js";

/** The share of the progress bar for reading the texts' features. */
const FEATURES_SHARE = 0.3;

export interface FitInput extends Lesson, Pick<TrainOptions, "preset"> {
  language: Language;
  resources: Resources;
}

export async function fitNetwork(name: NetworkName, input: FitInput): Promise<FittedNetwork> {
  const recipe = NETWORKS[name].recipe(input.preset);
  const { language, resources, signal, onProgress } = input;
  const lesson = withDevRows(input);
  const { train, dev } = lesson;
  const backend = await openBackend(resources.backend);

  const done = recipe.features ? FEATURES_SHARE : 0;
  const reader = await TextReader.fit(
    train.map(({ text }) => text),
    recipe,
    language,
    resources,
    async (count) => {
      onProgress({ stage: "Reading the answers", fraction: (done * count) / train.length });
      await pause(signal);
    },
  );
  const { settings, weights } = await trainNetwork(backend, lesson, {
    ...recipe,
    ...reader.read([...train, ...dev].map(({ text }) => text)),
    layers: { ...recipe.layers, ...reader.sizes },
    done,
  });
  return new FittedNetwork(settings, weights, reader, backend);
}
