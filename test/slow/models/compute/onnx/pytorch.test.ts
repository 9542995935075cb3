// pytorch.json holds what the publishers' 32-bit weights give in PyTorch, with Hugging Face's tokenizers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findNetworkFiles } from "../../../../../models/compute/onnx/network-files.js";
import { openNetwork } from "../../../../../models/compute/onnx/network.js";
import { stopNetworks } from "../../../../../models/compute/onnx/runner.js";
import { openTokenizer } from "../../../../../models/compute/onnx/tokenizer.js";
import { findLanguage } from "../../../../../models/language/index.js";
import { dot } from "../../../../../models/text/vector-arithmetic.js";

const { inferences, cosines } = JSON.parse(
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
