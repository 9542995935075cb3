// The real networks' readings. These need downloads from huggingface.co, and fail without them.
import { afterAll, beforeAll, expect, test } from "vitest";
import { trainModel } from "../../../models/index.js";
import { Subprocess } from "../../../models/subprocess.js";
import { Notebook } from "../notebook.js";
import { markedAnswers, question, textsOf } from "../water-cycle.js";

const key = {
  references: ["Water evaporates, condenses and falls."],
  keyPoints: [
    { text: "Rain falls", weight: 1 },
    { text: "Vapour condenses", weight: 1 },
  ],
};
const examples = [...markedAnswers(8), { text: " It rains hard.  It rains hard.\n", score: 1 }];
const options = { question: { ...question, ...key }, examples };
const texts = ["The sea evaporates. Later it rains. Later it rains.", ""];

const readings = new Notebook();
const child = new Subprocess(new URL("./new-process.ts", import.meta.url));
afterAll(() => child.stop());

let model;
let explained;
beforeAll(async () => {
  model = await trainModel({ ...options, readings });
  expect(model.info.warnings).toEqual([]);
  explained = await model.explain(texts, { readings });
});

test("every reading is kept under the string that the caller gave", () => {
  const given = [
    question.text,
    ...key.references,
    ...textsOf(key.keyPoints),
    ...textsOf(examples),
    texts[0],
  ];
  expect([...new Set(readings.readings.map(({ text }) => text))].sort()).toEqual(given.sort());
  // Two sentences, since the third is a repeat, of 384 floats each.
  expect(readings.readings.find(({ text }) => text === texts[0])).toEqual({
    text: texts[0],
    member: expect.stringMatching(/^Xenova\/all-MiniLM-L6-v2@[0-9a-f]{64}$/),
    inputs: expect.stringMatching(/^.{22}$/),
    value: expect.objectContaining({ byteLength: 2 * 384 * 4 }),
  });
});

test("a new process scores the same, and refits on a new scale, without running a network", async () => {
  const rescaled = {
    question: {
      ...options.question,
      keyPoints: key.keyPoints.map((point, index) => ({ ...point, weight: index + 2 })),
      scale: { min: 0, max: 30, step: 1 },
    },
    examples: examples.map(({ text, score }) => ({ text, score: 10 * score })),
  };
  const request = { bytes: model.save(), options: rescaled, texts };
  expect(await child.call(request, readings)).toEqual({ explained, warnings: [] });
  await expect(child.call(request, new Notebook())).rejects.toMatchObject({
    code: "ENCODER_UNAVAILABLE",
  });
});

test("a network that has worked and is now down fails a refit, and is not done without", async () => {
  const marked = [{ text: "A new answer about hail.", score: 1 }, ...examples];
  const request = { bytes: model.save(), options: { question, examples: marked }, texts };
  await expect(child.call(request, readings)).rejects.toMatchObject({ code: "READER_UNAVAILABLE" });
});
