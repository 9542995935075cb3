/** The last layer of a BERT model, kept in 32 bits beside the graph of the others so that it can be tuned. */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { BertConfig } from "./bert-config.js";
import { byInput } from "./bert-graph.js";
import type { Safetensors } from "./safetensors.js";

const FILE = "last-layer.bin";
/** By our names, and the publisher's. */
const PRODUCTS = {
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  attended: "attention.output.dense",
  wide: "intermediate.dense",
  narrow: "output.dense",
};
const NORMS = { middle: "attention.output.LayerNorm", end: "output.LayerNorm" };

export interface LastLayer {
  heads: number;
  wideUnits: number;
  /** Under the names of `weightShapes`. */
  weights: Record<string, Float32Array>;
}

export async function writeLastLayer(config: BertConfig, published: Safetensors, folder: string) {
  const at = `encoder.layer.${config.num_hidden_layers - 1}`;
  const weights: LastLayer["weights"] = {};
  for (const [ours, theirs] of Object.entries(PRODUCTS)) {
    const bias = published.values(`${at}.${theirs}.bias`);
    weights[`bert.${ours}.kernel`] = byInput(
      published.values(`${at}.${theirs}.weight`),
      bias.length,
    );
    weights[`bert.${ours}.bias`] = bias;
  }
  for (const [ours, theirs] of Object.entries(NORMS)) {
    weights[`bert.${ours}.gain`] = published.values(`${at}.${theirs}.weight`);
    weights[`bert.${ours}.bias`] = published.values(`${at}.${theirs}.bias`);
  }
  const layer: LastLayer = {
    heads: config.num_attention_heads,
    wideUnits: weights["bert.wide.bias"]!.length,
    weights,
  };
  await writeFile(join(folder, FILE), serialize(layer));
}

export async function readLastLayer(folder: string): Promise<LastLayer> {
  return deserialize(await readFile(join(folder, FILE))) as LastLayer;
}
