// The child process in which models are trained and run.
import { LRUCache } from "lru-cache";
import { runNetworksThrough } from "../../models/compute/onnx/runner.js";
import {
  evaluate,
  loadModel,
  type Model,
  ModelError,
  type Progress,
  type ReadingStore,
  trainModel,
} from "../../models/index.js";
import { tryNetwork } from "../../models/meaning/networks.js";
import { languageOf } from "../../models/pipeline/train-options.js";
import { type Remote, serve } from "../../models/subprocess.js";
import { isOutage } from "../runtime/outages.js";
import { giveWay } from "../runtime/priority.js";
import type { Callbacks, Replies, Request } from "./protocol.js";

const models = new LRUCache<string, Model>({ max: 32, maxSize: 256 * 1024 * 1024 });

async function answer(
  request: Request,
  engine: Remote<Callbacks>,
): Promise<Replies[keyof Replies]> {
  const { resources } = request;
  const readings: ReadingStore = { get: engine.get, put: engine.put };
  runNetworksThrough(engine.runNetwork);
  switch (request.type) {
    case "train": {
      const { options, threads, givesWay } = request;
      if (givesWay) giveWay("training");
      const onProgress = (progress: Progress) => void engine.onProgress(progress);
      const model = await trainModel({ ...options, ...{ threads, resources, readings, onProgress }, requiresNetwork: engine.hasWorked });
      const { heldOut, question } = model.info;
      const evaluation = heldOut.length > 0 ? evaluate(heldOut, question.scale) : null;
      return { info: model.info, bytes: model.save(), evaluation };
    }
    case "try": {
      const model = await trainModel({ question: request.question, quick: true, resources });
      return model.explain([request.text], resources.judge && { readings });
    }
    case "probe":
      return tryNetwork(request.role, languageOf(request.language ?? "en"), resources).then(Boolean, () => false);
    case "load": {
      const model = await loadModel(request.bytes, resources);
      models.set(request.modelId, model, { size: Math.min(request.bytes.length, models.maxSize) });
      return null;
    }
    case "predict":
    case "explain": {
      const { type, modelId, texts, threshold } = request;
      try {
        return (await models.get(modelId)?.[type](texts, { threshold, readings })) ?? null;
      } catch (error) {
        // Loading it again looks for its networks' files again.
        if (error instanceof ModelError && isOutage(error.code)) models.delete(modelId);
        throw error;
      }
    }
  }
}

// Ctrl-C and a service manager signal the whole process group. The parent decides when we stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
giveWay("scoring");
serve(answer);
