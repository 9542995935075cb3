import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadModel, trainModel } from "../../../models/index.js";
import { readEnvelope, writeEnvelope } from "../../../models/model-file/envelope.js";
import { markedAnswers, question, textsOf, withoutEncoder, withRubric } from "../water-cycle.js";

const train = (options) => trainModel({ question, resources: withoutEncoder, ...options });
const bytes = (await train({ examples: markedAnswers(20) })).save();
const damaged = { code: "MODEL_FILE_DAMAGED" };

const keyPoints = [{ text: "Rain falls", weight: 1 }];

test.each([
  ["a model with a rubric", withRubric(20)],
  ["a network", { examples: markedAnswers(12), scorer: "ga-bilstm", epochs: 1 }],
  ["a model with no marks", { question: { ...question, kind: "essay", keyPoints } }],
  ["an essay model", { question: { ...question, kind: "essay" }, examples: markedAnswers(10) }],
])("%s scores the same after it is loaded", async (_name, options) => {
  const model = await train(options);
  // A database driver may hand over bytes at any offset.
  const loaded = await loadModel(
    Buffer.concat([Buffer.alloc(1), model.save()]).subarray(1),
    withoutEncoder,
  );
  const texts = textsOf(markedAnswers(5, 2));
  expect(loaded.info).toEqual(model.info);
  expect(await loaded.predict(texts)).toEqual(await model.predict(texts));
});

test("any changed or missing byte is found", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), async (at) => {
      const changed = Uint8Array.from(bytes);
      changed[at] ^= 1;
      await expect(loadModel(changed)).rejects.toMatchObject(damaged);
      await expect(loadModel(bytes.subarray(0, at))).rejects.toMatchObject(damaged);
    }),
    { seed: 1, examples: [[0], [8], [9], [12], [bytes.length - 1]] },
  );
});

test("a sound file that holds no model is damaged", async () => {
  await expect(loadModel(writeEnvelope({ info: 1 }))).rejects.toMatchObject(damaged);
});

test("a file from a newer release says to upgrade", async () => {
  const body = Buffer.from(bytes.subarray(0, -32));
  body.writeUInt32LE(3, 8);
  const newer = Buffer.concat([body, createHash("sha256").update(body).digest()]);
  await expect(loadModel(newer)).rejects.toMatchObject({ code: "MODEL_FILE_TOO_NEW" });
});

test.each([
  ["language", (model) => (model.info.language = "zz")],
  ["member", (model) => (model.members[0].name = "oracle")],
])("a file with a %s that this release lacks says to upgrade", async (_what, change) => {
  const { contents } = readEnvelope(bytes);
  change(contents);
  await expect(loadModel(writeEnvelope(contents))).rejects.toMatchObject({
    code: "MODEL_FILE_TOO_NEW",
  });
});

test.each([
  ["a member of the blend is missing", (model) => (model.members = [])],
  ["a member cannot read its part", (model) => (model.members[0].runs = [{}])],
  ["the source of meanings is missing", (model) => (model.meaning = null)],
])("a file in which %s is damaged", async (_what, change) => {
  const { contents } = readEnvelope(bytes);
  change(contents);
  await expect(loadModel(writeEnvelope(contents))).rejects.toMatchObject(damaged);
});

test("it holds no marked answer's text", () => {
  expect(Buffer.from(bytes).toString("latin1")).not.toContain("falls as rain");
});
