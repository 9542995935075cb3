/** Keeps readings on disk, since every fold and every draw reads the same texts. */
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import { tryNetwork } from "../../models/meaning/networks.js";
import type { Model, ReadingStore } from "../../models/model.js";
import { packagePath } from "../../models/package-root.js";
import { folderStore } from "../../models/readings/folder-store.js";
import { lazy } from "../../models/text/lazy.js";

const FOLDER = packagePath("bench/results/readings");

export const storedReadings = lazy(async (): Promise<ReadingStore> => {
  // A benchmark must fail without the networks, not measure the models that do without them.
  await tryNetwork("encoder", DEFAULT_LANGUAGE, {});
  await tryNetwork("reader", DEFAULT_LANGUAGE, {});
  return folderStore(FOLDER);
});

/** The model, scoring through a store. */
export function readingThrough(readings: ReadingStore, model: Model): Model {
  return {
    info: model.info,
    predict: (texts, options) => model.predict(texts, { ...options, readings }),
    explain: (texts, options) => model.explain(texts, { ...options, readings }),
    save: () => model.save(),
  };
}
