// The child process in which models are trained and run.
import { LRUCache } from "lru-cache";
import { ROLES } from "../../models/compute/onnx/network.js";
import { runNetworksThrough } from "../../models/compute/onnx/runner.js";
import {
  evaluate,
  loadModel,
  type Model,
  ModelError,
  type Progress,
  type ReadingStore,
  type Resources,
  trainModel,
} from "../../models/index.js";
import { type Role, tryNetwork } from "../../models/meaning/networks.js";
import { screenTexts } from "../../models/pipeline/screen-texts.js";
import { languageOf } from "../../models/pipeline/train-options.js";
import { type Remote, serve } from "../../models/subprocess.js";
import { isOutage } from "../runtime/outages.js";
import { giveWay } from "../runtime/priority.js";
import type { Callbacks, Replies, Request } from "./protocol.js";

const models = new LRUCache<string, Model>({ max: 32, maxSize: 256 * 1024 * 1024 });

/** Its name, or null if it is off or has never worked here. It throws if work should wait for it. */
function tryUnlessAbsent(
  role: Role,
  { language: tag, resources }: { language: string; resources: Resources },
  engine: Remote<Callbacks>,
): Promise<string | null> {
  const language = languageOf(tag);
  return tryNetwork(role, language, resources).catch(async (error: unknown) => {
    const isDown = error instanceof ModelError && error.code === ROLES[role].code;
    if (isDown && !(await engine.hasWorked(resources[role] ?? language[role]))) return null;
    throw error;
  });
}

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
      const model = await trainModel({
        ...options,
        ...{ threads, resources, readings, onProgress },
        requiresNetwork: engine.hasWorked,
      });
      const { heldOut, question } = model.info;
      const evaluation = heldOut.length > 0 ? evaluate(heldOut, question.scale) : null;
      return { info: model.info, bytes: model.save(), evaluation };
    }
    case "try": {
      const { question, language } = request;
      const model = await trainModel({ question, language, quick: true, resources });
      return model.explain([request.text], resources.judge && { readings });
    }
    case "probe":
      return tryUnlessAbsent(request.role, request, engine).then(
        (name) => (name === null ? "absent" : "ready"),
        () => "awaited",
      );
    case "screen": {
      const { texts, question, language } = request;
      // The screen does without a network that it cannot open, and must not during an outage.
      for (const role of ["encoder", "reader"] as const)
        await tryUnlessAbsent(role, request, engine);
      return screenTexts(texts, { question, language, resources, readings });
    }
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
