// pytorch.json holds what the publishers' 32-bit weights give in PyTorch, with Hugging Face's tokenizers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { afterAll, expect, test } from "vitest";
import { readLastLayer } from "../../../../../models/compute/onnx/last-layer.js";
import { findNetworkFiles } from "../../../../../models/compute/onnx/network-files.js";
import { openNetwork } from "../../../../../models/compute/onnx/network.js";
import { stopNetworks } from "../../../../../models/compute/onnx/runner.js";
import { openTokenizer } from "../../../../../models/compute/onnx/tokenizer.js";
import { makeBatch } from "../../../../../models/compute/tensorflow/batch.js";
import { firstTokenAfter } from "../../../../../models/compute/tensorflow/bert-layer.js";
import { wasmOperations } from "../../../../../models/compute/tensorflow/wasm/operations.js";
import { findLanguage } from "../../../../../models/language/index.js";
import { encode } from "../../../../../models/members/pretrained/encoding.js";
import { readStates } from "../../../../../models/members/pretrained/states.js";
import { asWritten, Batch } from "../../../../../models/readings/batch.js";
import { dot } from "../../../../../models/text/vector-arithmetic.js";

const { inferences, cosines, firstTokens } = JSON.parse(
  readFileSync(new URL("pytorch.json", import.meta.url), "utf8"),
);
afterAll(stopNetworks);

test.each(Object.entries(inferences))(
  "%s, in 8 bits, infers what PyTorch does",
  async (name, cases) => {
    const found = await (
      await openNetwork("reader", name)
    ).read(
      "infer",
      cases.map(({ pair }) => pair),
    );
    const { folder } = await findNetworkFiles("reader", name);
    const tokenize = await openTokenizer(join(folder, "tokenizer.json"));
    for (const [at, { pair, ids, chances }] of cases.entries()) {
      expect(tokenize(...pair).ids.join(" ")).toBe(ids);
      for (const [label, chance] of chances.entries()) {
        // Rounding moves the log odds, which shows most in a chance near a half.
        const allowed = 0.02 + chance * (1 - chance);
        expect(Math.abs(found[at][label] - chance), pair[1]).toBeLessThan(allowed);
      }
    }
    const separator = tokenize("a", "b").ids.at(-1);
    expect(tokenize("a [SEP] b", "c").ids.filter((id) => id === separator)).toHaveLength(2);
  },
);

test("a BERT encoder, in 8 bits, gives the cosines that PyTorch does", async () => {
  const encoder = await openNetwork("encoder", findLanguage("de").encoder);
  for (const { pair, cosine } of cosines) {
    expect(Math.abs(dot(...(await encoder.read("embed", pair))) - cosine)).toBeLessThan(0.03);
  }
});

test("BERT's graph, and then its last layer before any tuning, give the state that PyTorch does", async () => {
  const bert = await openNetwork("bert", "google-bert/bert-base-uncased");
  const { heads, weights } = await bert.fromFolder(readLastLayer);
  const width = 768;
  const batch = new Batch(firstTokens.map(({ text }) => asWritten(text)));
  const { lexicon, texts } = encode(await readStates(bert, batch), width, null);
  const { vectors, layout } = makeBatch(lexicon, texts);
  const ops = await wasmOperations();
  const states = tf.tidy(() => {
    const tensors = Object.entries(weights).map(([name, values]) => {
      const columns = weights[name.replace("kernel", "bias")].length;
      return [
        name,
        tf.tensor(values, name.endsWith("kernel") ? [values.length / columns, columns] : [columns]),
      ];
    });
    const tokens = tf.tensor2d(vectors, [vectors.length / width, width]);
    const sequences = { rows: layout.rows, lengths: layout.wordsPerText };
    return firstTokenAfter(ops, new Map(tensors), heads, tokens, sequences).pooled.arraySync();
  });
  for (const [at, { state }] of firstTokens.entries()) {
    const gaps = state.map((value, axis) => value - states[at][axis]);
    expect(Math.hypot(...gaps) / Math.hypot(...state)).toBeLessThan(0.25);
  }
}, 600_000);
