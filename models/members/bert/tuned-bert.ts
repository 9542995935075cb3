/** ONNX Runtime runs all of BERT's layers but the last, which trains as the other networks do. */
import { z } from "zod";
import type { ExplainedEstimate } from "../../blend/estimator.js";
import { pause } from "../../cancellation.js";
import { readLastLayer } from "../../compute/onnx/last-layer.js";
import { openNetwork, type Network } from "../../compute/onnx/network.js";
import { openBackend } from "../../compute/tensorflow/backend.js";
import type { Backend, Credit, TrainingSettings } from "../../compute/tensorflow/jobs.js";
import { ModelError } from "../../errors.js";
import { storedNetworkSchema } from "../../meaning/networks.js";
import type { Resources } from "../../model.js";
import type { Range } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import type { Fit, FitContext, FittedMember, Setting } from "../member.js";
import { splitForRun } from "../networks/held-out.js";
import {
  networkSettingsSchema,
  parseNetwork,
  type NetworkSettings,
  type StoredNetwork,
} from "../networks/stored-network.js";
import { trainNetwork, withDevRows } from "../networks/training.js";
import { readStates } from "./states.js";

const DEFAULT_BERT = "google-bert/bert-base-uncased";
/** The share of the progress bar for the layers that are not tuned. */
const READING_SHARE = 0.6;

const TRAINING: TrainingSettings = {
  optimiser: "adam",
  rate: Number(process.env.XRATE ?? 0.0002),
  rateDecay: 1,
  loss: "cross-entropy",
  batchSize: 32,
  epochs: 10,
  patience: 2,
  selectBy: "squared-error",
  dropout: { word: 0, input: 0, output: 0.1 },
  averageEpochs: 1,
};

const settingsSchema = networkSettingsSchema.extend({ bert: storedNetworkSchema });

const openBert = ({ bert = DEFAULT_BERT, cacheDir }: Resources) =>
  openNetwork("bert", bert, cacheDir);

export async function fitBert(context: FitContext): Promise<Fit> {
  const { resources, batchOf, signal, onProgress } = context;
  const { heldOutBy, ...split } = splitForRun(context);
  const lesson = withDevRows({ ...context, ...split });
  const [bert, backend] = [await openBert(resources), await openBackend(resources.backend)];
  const { width, weights: pretrained, ...bertLayer } = await readLastLayer(bert.files);
  const encoded = await readStates(
    bert,
    width,
    batchOf([...lesson.train, ...lesson.dev]),
    (fraction) => {
      onProgress({ stage: "Reading the answers", fraction: READING_SHARE * fraction });
      return pause(signal);
    },
  );
  const { settings, weights } = await trainNetwork(backend, lesson, {
    ...{ ...encoded, pretrained, output: "sigmoid", training: TRAINING, done: READING_SHARE },
    layers: {
      ...{ dimensions: width, bertLayer, unit: "word" },
      ...{ convolution: null, lstmUnits: null, attentionUnits: null, pooling: null },
      ...{ pieces: 0, sentenceFeatures: 0, textFeatures: 0 },
    },
  });
  const stored = {
    settings: { ...settings, bert: { name: bert.name, checksum: bert.checksum } },
    weights,
  };
  const fitted = asMember(stored, bert, backend);
  return { fitted, heldOut: await heldOutBy((rows) => fitted.predict(batchOf(rows))) };
}

export async function loadBert(saved: unknown, { resources }: Setting): Promise<FittedMember> {
  const stored = parseNetwork(saved, settingsSchema);
  const { name, checksum } = stored.settings.bert;
  const bert = await openBert(resources);
  if (bert.checksum !== checksum) {
    throw new ModelError(
      "RESOURCE_MISMATCH",
      `The model was tuned from ${name}, and the files of ${bert.name} differ. Name that one, or train the model again.`,
    );
  }
  return asMember(stored, bert, await openBackend(resources.backend));
}

function asMember(
  stored: StoredNetwork<z.infer<typeof settingsSchema>>,
  bert: Network,
  backend: Backend,
) {
  const { settings, weights } = stored;
  const { architecture, lowest, highest } = settings;
  const read = (batch: Batch) => readStates(bert, architecture.dimensions, batch);
  return {
    async predict(batch: Batch) {
      const { lexicon, texts } = await read(batch);
      const estimates = await backend.estimate({ architecture, weights, lexicon, texts });
      return estimates.map((estimate) => lowest + estimate * (highest - lowest));
    },
    async explain(batch: Batch) {
      const { lexicon, texts, owners } = await read(batch);
      const credits = await backend.credit({ architecture, weights, lexicon, texts });
      return credits.map((credit, index) => explanationOf(credit, owners[index]!, settings));
    },
    save: () => stored,
  } satisfies FittedMember;
}

/** A word earns what its pieces do. The tokens around a window stand for all of it, so every word shares theirs. */
function explanationOf(
  credit: Credit,
  owners: (Range | null)[],
  { lowest, highest }: NetworkSettings,
): ExplainedEstimate {
  const words = [...new Set(owners)].filter((word) => word !== null);
  function byWord(values: number[]) {
    const sums = new Map<Range | null, number>();
    owners.forEach((owner, token) => sums.set(owner, (sums.get(owner) ?? 0) + values[token]!));
    return words.map((word) => sums.get(word)! + sums.get(null)! / words.length);
  }
  const [earned, attended] = [byWord(credit.words), byWord(credit.attention)];
  return {
    baseline: lowest + credit.baseline * (highest - lowest),
    spans: words.map((word, at) => ({ ...word, contribution: earned[at]! * (highest - lowest) })),
    features: [],
    attention: words.map((word, at) => ({ ...word, weight: attended[at]! })),
  };
}
