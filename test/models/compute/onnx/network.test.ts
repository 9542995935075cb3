import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { findNetworkFiles } from "../../../../models/compute/onnx/network-files.js";
import { openNetwork } from "../../../../models/compute/onnx/network.js";
import { stopNetworks } from "../../../../models/compute/onnx/runner.js";
import { loadModel, trainModel, watchDownloads } from "../../../../models/index.js";
import { DEFAULT_LANGUAGE } from "../../../../models/language/index.js";
import { tryNetwork } from "../../../../models/meaning/networks.js";
import { serve } from "../../../support/loopback.js";
import { markedAnswers, question, withoutEncoder } from "../../water-cycle.js";

const scratch = await mkdtemp(join(tmpdir(), "comarker-encoder-"));
afterAll(() => rm(scratch, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

/** Stands where huggingface.co does, and lists its requests. Like some mirrors, it sends no ETag. */
async function startHub(status, body, { drops = 0 } = {}) {
  const hub = await serve(({ headers }, response) => {
    if (headers.range && headers.range !== "bytes=0-0" && drops-- > 0) return response.destroy();
    if (status !== 200 || !headers.range) return response.writeHead(status).end(body);
    const [from, to] = headers.range.match(/\d+/g).map(Number);
    const range = { "Content-Range": `bytes ${from}-${to}/${body.length}` };
    response.writeHead(206, range).end(body.slice(from, to + 1));
  });
  onTestFinished(hub.close);
  vi.stubEnv("HF_ENDPOINT", hub.url);
  // The process that downloads has the environment that it started with.
  stopNetworks();
  onTestFinished(stopNetworks);
  return hub.requests;
}

test("a download is kept, and used from then on", async () => {
  const asked = await startHub(200, "contents");
  const first = await findNetworkFiles("encoder", "someone/encoder", scratch);
  const requests = asked.length;
  expect(await findNetworkFiles("encoder", "someone/encoder", scratch)).toEqual(first);
  expect(await readFile(first.network, "utf8")).toBe("contents");
  expect(await readdir(dirname(first.network))).toEqual(["model_quantized.onnx"]);
  expect(asked).toHaveLength(requests);
});

test("a download outlasts a dropped connection", async () => {
  await startHub(200, "contents", { drops: 2 });
  const { network } = await findNetworkFiles("encoder", "someone/dropped", scratch);
  expect(await readFile(network, "utf8")).toBe("contents");
});

test("a download tells how far it has come", async () => {
  await startHub(200, "contents");
  const told = [];
  onTestFinished(watchDownloads((download) => told.push(download)));
  await openNetwork("encoder", "someone/watched", scratch);
  expect(told.at(-1)).toEqual({ name: "someone/watched", received: 8, total: 8 });
});

const BERT = {
  model_type: "bert",
  hidden_act: "gelu",
  ...{ hidden_size: 4, num_hidden_layers: 1, num_attention_heads: 1, max_position_embeddings: 8 },
};
const LABELS = { id2label: { 0: "entailment", 1: "contradiction" } };

test.each([
  [{ model_type: "gpt2" }, "not a BERT or DeBERTa v3 model"],
  [BERT, "no labels for entailment and contradiction"],
  [{ ...BERT, ...LABELS }, "weights are cut short"],
])("a reader's folder with %j is refused: %s", async (config, reason) => {
  const folder = await mkdtemp(join(scratch, "reader-"));
  await writeFile(join(folder, "tokenizer.json"), "{}");
  await writeFile(join(folder, "config.json"), JSON.stringify(config));
  await writeFile(join(folder, "model.safetensors"), "not the weights");
  await expect(openNetwork("reader", folder, scratch)).rejects.toMatchObject({
    code: "READER_UNAVAILABLE",
    message: expect.stringContaining(reason),
  });
});

test.each([
  [200, "wrong checksum"],
  [503, "status 503"],
])(
  "when the hub answers %d with other bytes, training warns, and asks only once",
  async (status, reason) => {
    const asked = await startHub(status, "something else");
    const options = {
      question,
      examples: markedAnswers(5),
      resources: { cacheDir: join(scratch, reason), reader: "none" },
    };
    const first = await trainModel(options);
    const requests = asked.length;
    expect(asked[0].url).toMatch(
      /^\/Xenova\/all-MiniLM-L6-v2\/resolve\/[0-9a-f]{40}\/tokenizer.json$/,
    );
    for (const model of [first, await trainModel(options)]) {
      expect(model.info.warnings).toContainEqual(expect.stringContaining(reason));
    }
    expect(asked).toHaveLength(requests);
  },
);

test("a folder that holds no working encoder is named in the error, and in training's warning", async () => {
  const folder = await mkdtemp(join(scratch, "broken-"));
  await writeFile(join(folder, "tokenizer.json"), "{}");
  await writeFile(join(folder, "model.onnx"), "not a network");
  await expect(tryNetwork("encoder", DEFAULT_LANGUAGE, { encoder: folder })).rejects.toMatchObject({
    code: "ENCODER_UNAVAILABLE",
    message: expect.stringContaining(folder),
  });
  const { info } = await trainModel({
    question,
    examples: markedAnswers(5),
    resources: { encoder: folder, reader: "none" },
  });
  expect(info.warnings).toContainEqual(expect.stringContaining(folder));
});

// These need one download from huggingface.co, and fail without it.
describe("MiniLM", () => {
  let files;
  beforeAll(async () => {
    files = await findNetworkFiles("encoder", DEFAULT_LANGUAGE.encoder);
  });

  async function copyOfEncoder(name) {
    await cp(dirname(files.tokenizer), join(scratch, name), { recursive: true });
    return join(scratch, name);
  }

  test("an embedding does not depend on its batch-mates, or on where the files are", async () => {
    const text = "The vapour condenses.";
    const [alone] = await (
      await openNetwork("encoder", DEFAULT_LANGUAGE.encoder)
    ).read("embed", [text]);
    const inFolder = await openNetwork("encoder", await copyOfEncoder("copy"));
    expect((await inFolder.read("embed", ["long ".repeat(2_000), text, ""]))[1]).toEqual(alone);
  });

  test("an answer in other words beats one on another subject", async () => {
    const model = await trainModel({
      question: { ...question, references: ["Water falls from the sky as rain."] },
    });
    const [same, other] = await model.predict([
      "Precipitation comes out of clouds.",
      "Fish lay eggs.",
    ]);
    expect(model.info.warnings).toEqual([]);
    expect(same.rawScore).toBeGreaterThan(other.rawScore + 0.3);
  });

  test("a model that was trained with it never scores without it", async () => {
    const model = await trainModel({ question, examples: markedAnswers(20) });
    const texts = ["The sea evaporates."];
    expect(await (await loadModel(model.save())).predict(texts)).toEqual(
      await model.predict(texts),
    );
    await expect(loadModel(model.save(), withoutEncoder)).rejects.toMatchObject({
      code: "ENCODER_UNAVAILABLE",
    });

    await expect(loadModel(model.save(), { reader: "none" })).rejects.toMatchObject({
      code: "READER_UNAVAILABLE",
    });

    const other = await copyOfEncoder("other");
    await writeFile(join(other, "tokenizer.json"), " ", { flag: "a" });
    await expect(loadModel(model.save(), { encoder: other })).rejects.toMatchObject({
      code: "RESOURCE_MISMATCH",
    });
  });
});
