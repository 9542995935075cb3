/** ONNX Runtime runs all of BERT's layers but the last, which trains as the other networks do. */
import { z } from "zod";
import { readLastLayer } from "../../compute/onnx/last-layer.js";
import { openNetwork, type Network } from "../../compute/onnx/network.js";
import type { TrainingSettings } from "../../compute/tensorflow/jobs.js";
import { ModelError } from "../../errors.js";
import { checkSameFiles, storedNetworkSchema } from "../../meaning/networks.js";
import type { Resources } from "../../model.js";
import type { Fit, FitContext, FittedMember, Setting } from "../member.js";
import { fitOnStates, loadOnStates } from "./run.js";

const DEFAULT_BERT = "google-bert/bert-base-uncased";
const NO_OTHER_LAYERS = { convolution: null, lstmUnits: null, attentionUnits: null, pooling: null };

const TRAINING: TrainingSettings = {
  optimiser: "adam",
  rate: 0.0002,
  rateDecay: 1,
  loss: "cross-entropy",
  batchSize: 32,
  epochs: 6,
  patience: 2,
  selectBy: "squared-error",
  dropout: { word: 0, input: 0, output: 0.1 },
  averageEpochs: 1,
};

const savedSchema = z.object({ source: storedNetworkSchema, network: z.unknown() });

function openBert({ bert = DEFAULT_BERT, cacheDir }: Resources): Promise<Network> {
  if (bert !== "none") return openNetwork("bert", bert, cacheDir);
  throw new ModelError(
    "BERT_UNAVAILABLE",
    "BERT is turned off. Turn it on, or train another scorer.",
  );
}

export async function fitBert(context: FitContext): Promise<Fit> {
  const bert = await openBert(context.resources);
  const { weights: pretrained, ...bertLayer } = await bert.fromFolder(readLastLayer);
  const layers = { ...NO_OTHER_LAYERS, unit: "word", bertLayer } as const;
  const { fitted, heldOut } = await fitOnStates(
    bert,
    { layers, training: TRAINING, pretrained },
    context,
  );
  return { fitted: naming(bert, fitted), heldOut };
}

export async function loadBert(saved: unknown, setting: Setting): Promise<FittedMember> {
  const { source, network } = savedSchema.parse(saved);
  const bert = await openBert(setting.resources);
  checkSameFiles(source, bert);
  return naming(bert, await loadOnStates(bert, network, setting));
}

function naming({ name, checksum }: Network, fitted: FittedMember): FittedMember {
  return { ...fitted, save: () => ({ source: { name, checksum }, network: fitted.save() }) };
}
