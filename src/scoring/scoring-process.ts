// The child process in which models are trained and run.
import { getPriority, setPriority } from "node:os";
import { LRUCache } from "lru-cache";
import { loadModel, type Model, type Progress, trainModel } from "../../models/index.js";
import { serve } from "../../models/subprocess.js";
import type { Replies, Request } from "./protocol.js";

/** On a busy machine, taking an answer in goes before scoring it, and scoring before training. */
const NICENESS = { scoring: 5, training: 10 };
const giveWay = (niceness: number) => setPriority(Math.max(getPriority(), niceness));

const models = new LRUCache<string, Model>({ max: 32, maxSize: 256 * 1024 * 1024 });

async function answer(
  request: Request,
  onProgress: (progress: Progress) => void,
): Promise<Replies[keyof Replies]> {
  const { resources } = request;
  switch (request.type) {
    case "train": {
      const { options, threads } = request;
      if (!options.quick) giveWay(NICENESS.training);
      const model = await trainModel({ ...options, threads, resources, onProgress });
      return { info: model.info, bytes: model.save() };
    }
    case "try": {
      const model = await trainModel({ question: request.question, quick: true, resources });
      return model.explain([request.text]);
    }
    case "load": {
      const model = await loadModel(request.bytes, resources);
      models.set(request.modelId, model, { size: Math.min(request.bytes.length, models.maxSize) });
      return null;
    }
    case "predict":
    case "explain": {
      const { type, modelId, texts, threshold } = request;
      return (await models.get(modelId)?.[type](texts, { threshold })) ?? null;
    }
  }
}

// Ctrl-C and a service manager signal the whole process group. The parent decides when we stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
giveWay(NICENESS.scoring);
serve(answer);
