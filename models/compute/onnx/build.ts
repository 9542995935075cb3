/** Turns a model of the BERT family, as its publisher gives it, into the files that are run. */
import { appendFile, copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inferenceLabels, parseConfig } from "./bert-config.js";
import { lowerGraph, upperGraph } from "./bert-graph.js";
import { writeLastLayer } from "./last-layer.js";
import { packRows } from "./quantise.js";
import { Safetensors } from "./safetensors.js";

const WORDS = "embeddings.word_embeddings.weight";
const WORDS_PER_STEP = 4_096;
/** An inference model's middle layers describe a text. Its last ones serve only its verdict. */
const MIDDLE = 2 / 3;

export interface PublishedFiles {
  config: string;
  tokenizer: string;
  weights: string;
}

/** The last layer of a model that `isTuned` stays out of its graph. */
export async function build(
  published: PublishedFiles,
  folder: string,
  isTuned: boolean,
): Promise<void> {
  const config = parseConfig(await readFile(published.config, "utf8"));
  const weights = new Safetensors(published.weights);
  try {
    const infers = !isTuned && inferenceLabels(config) !== null;
    const all = config.num_hidden_layers;
    const layers = isTuned ? all - 1 : Math.floor(all * (infers ? MIDDLE : 1));
    if (isTuned) await writeLastLayer(config, weights, folder);
    await writeFile(join(folder, "lower.onnx"), lowerGraph(config, weights, layers));
    if (infers) await writeFile(join(folder, "upper.onnx"), upperGraph(config, weights, layers));
    for (let row = 0; row < weights.shapeOf(WORDS)[0]!; row += WORDS_PER_STEP) {
      const rows = packRows(weights.values(WORDS, row, WORDS_PER_STEP), config.hidden_size);
      await appendFile(join(folder, "words.bin"), rows);
    }
  } finally {
    weights.close();
  }
  await copyFile(published.config, join(folder, "config.json"));
  await copyFile(published.tokenizer, join(folder, "tokenizer.json"));
}
