import { mkdtemp, rm, symlink } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { stopNetworks } from "../../../../../models/compute/onnx/runner.js";
import { pearson } from "../../../../../models/evaluation/index.js";
import { loadModel, trainModel } from "../../../../../models/index.js";
import { readerNetwork } from "../../../../../models/members/pretrained/index.js";
import { MEMBERS } from "../../../../../models/members/registry.js";
import { planMembers } from "../../../../../models/pipeline/plan.js";
import { checkOptions } from "../../../../../models/pipeline/train-options.js";
import { train } from "../../../../../models/pipeline/train.js";
import { Notebook } from "../../../../models/notebook.js";
import { markedAnswers, question, STAGES, sumOf, textsOf } from "../../../../models/water-cycle.js";

const examples = markedAnswers(300);
const unseen = markedAnswers(20, 2);
const readings = new Notebook();

let alone;
beforeAll(async () => {
  alone = await train({ question, examples, readings, threads: 2 }, [readerNetwork]);
});
afterAll(stopNetworks);

test("it learns what earns marks", async () => {
  const scores = (await alone.predict(textsOf(unseen))).map(({ rawScore }) => rawScore);
  expect(
    pearson(
      unseen.map(({ score }) => score),
      scores,
    ).value,
  ).toBeGreaterThan(0.9);
});

test("its runs, side by side, read each answer once", () => {
  const states = readings.readings.filter(({ member }) => member.endsWith(" pieces"));
  expect(states).toHaveLength(new Set(textsOf(examples)).size);
});

test("it credits words without their punctuation, and the credit adds up", async () => {
  const text = `People drink water every day. ${STAGES[2][0]} Fish live in the water of rivers.`;
  const odd = ["?", "\u200b", "🌱", "ﷺ".repeat(60), "rain [SEP] snow", "Rain falls. ".repeat(3)];
  const explained = await alone.explain([text, ...odd]);
  for (const { rawScore, explanation } of explained)
    expect(sumOf(explanation)).toBeCloseTo(rawScore, 5);
  const [best] = explained[0].explanation.spans.toSorted((a, b) => b.contribution - a.contribution);
  expect(STAGES[2][0].match(/\w+/g)).toContain(text.slice(best.start, best.end));
});

test("a very long answer is kept in under a megabyte", async () => {
  const own = new Notebook();
  await alone.predict(
    [Array.from({ length: 3000 }, (_, day) => `Day ${day} had rain.`).join(" ")],
    { readings: own },
  );
  const { value } = own.readings.find(({ member }) => member.endsWith(" pieces"));
  expect(value.length).toBeLessThan(2 ** 20);
});

test("a cache that is cleared under it is an outage of the reader", async () => {
  const cacheDir = await mkdtemp(join(tmpdir(), "comarker-cache-"));
  onTestFinished(() => rm(cacheDir, { recursive: true }));
  await symlink(join(homedir(), ".cache", "comarker", "built"), join(cacheDir, "built"));
  const resources = { cacheDir, encoder: "none" };
  const file = (
    await train({ question, examples, readings, resources, epochs: 1 }, [readerNetwork])
  ).save();
  await rm(join(cacheDir, "built"));
  await expect(loadModel(file, resources)).rejects.toMatchObject({ code: "READER_UNAVAILABLE" });
});

test("auto blends it in, and scores the same once saved and loaded", async () => {
  const model = await trainModel({ question, examples, readings, epochs: 2 });
  expect(model.info.members.map(({ name }) => name)).toContain("reader-network");
  const texts = textsOf(unseen.slice(0, 4));
  for (const each of [model, alone]) {
    expect(await (await loadModel(each.save())).predict(texts)).toEqual(await each.predict(texts));
  }
});

test.each([
  [true, "300 marks", {}],
  [false, "fewer", { examples: examples.slice(1) }],
  [false, "essays", { question: { ...question, kind: "essay" } }],
  [false, "a quick fit", { quick: true }],
  [false, "no reader", { hasReader: false }],
  [
    false,
    "more text than fits in memory",
    { examples: examples.map((each) => ({ ...each, text: each.text + " x".padEnd(3400, "y") })) },
  ],
])("its place in auto is %s with %s", (isPlanned, _when, { hasReader = true, ...given }) => {
  const task = { ...checkOptions({ question, examples, ...given }), hasReader };
  const planned = planMembers(MEMBERS, task, given.quick).map(({ member }) => member);
  expect(planned.includes(readerNetwork)).toBe(isPlanned);
});
