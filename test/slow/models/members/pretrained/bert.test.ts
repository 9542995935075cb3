import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { stopNetworks } from "../../../../../models/compute/onnx/runner.js";
import { pearson } from "../../../../../models/evaluation/index.js";
import { loadModel, trainModel } from "../../../../../models/index.js";
import { findLanguage } from "../../../../../models/language/index.js";
import {
  markedAnswers,
  question,
  STAGES,
  sumOf,
  textsOf,
  withoutEncoder,
} from "../../../../models/water-cycle.js";

const unseen = markedAnswers(30, 2);
const LONG = Array.from(
  { length: 70 },
  (_, day) => `On day ${day} the unmeasurable drizzle came.`,
).join(" ");
const ODD_TEXTS = ["", " \n ", "?", "🌱", "\u200b", "rain [SEP] snow", "雨".repeat(700), LONG];
const options = { question, scorer: "bert", resources: withoutEncoder };

let model;
beforeAll(async () => {
  model = await trainModel({ ...options, examples: markedAnswers(120) });
}, 600_000);
afterAll(stopNetworks);

test("it learns what earns marks", async () => {
  const scores = (await model.predict(textsOf(unseen))).map(({ rawScore }) => rawScore);
  expect(
    pearson(
      unseen.map(({ score }) => score),
      scores,
    ).value,
  ).toBeGreaterThan(0.8);
  expect(model.info.heldOut).toHaveLength(20);
});

test("it gives a text the same score alone as in any company", async () => {
  const together = await model.predict([...ODD_TEXTS, ...textsOf(unseen)]);
  for (const [at, text] of ODD_TEXTS.entries()) {
    expect(await model.predict([text])).toEqual([together[at]]);
  }
});

test("it explains each score exactly", async () => {
  const explained = await model.explain(ODD_TEXTS);
  for (const { rawScore, explanation } of explained)
    expect(sumOf(explanation)).toBeCloseTo(rawScore, 5);
  const { attention } = explained.at(-1).explanation;
  expect(attention.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(1, 4);
});

test("it gives the most credit to the sentence that earned the mark", async () => {
  const text = `People drink water every day. ${STAGES[1][0]} We learned about this cycle last week.`;
  const [{ explanation }] = await model.explain([text]);
  const [best] = explanation.sentences.toSorted((a, b) => b.contribution - a.contribution);
  expect(text.slice(best.start, best.end)).toBe(STAGES[1][0]);
});

test("it scores the same once saved and loaded, and only with the model that it was tuned from", async () => {
  const file = model.save();
  const texts = textsOf(unseen.slice(0, 5));
  expect(await (await loadModel(file, withoutEncoder)).predict(texts)).toEqual(
    await model.predict(texts),
  );
  const another = { ...withoutEncoder, bert: findLanguage("de").encoder };
  await expect(loadModel(file, another)).rejects.toMatchObject({ code: "RESOURCE_MISMATCH" });
});

test("a folder that holds no model is named, with what it lacks", async () => {
  const bert = await mkdtemp(join(tmpdir(), "comarker-bert-"));
  onTestFinished(() => rm(bert, { recursive: true }));
  const resources = { ...withoutEncoder, bert };
  await expect(trainModel({ ...options, examples: unseen, resources })).rejects.toMatchObject({
    code: "BERT_UNAVAILABLE",
    message: expect.stringContaining(`${bert} is not available: it has no tokenizer.json`),
  });
});

test("none turns it off", async () => {
  await expect(loadModel(model.save(), { ...withoutEncoder, bert: "none" })).rejects.toMatchObject({
    code: "BERT_UNAVAILABLE",
    message: expect.stringContaining("turned off"),
  });
});
