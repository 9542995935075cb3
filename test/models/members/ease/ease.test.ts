import { expect, test } from "vitest";
import { pearson } from "../../../../models/evaluation/index.js";
import { loadModel, trainModel } from "../../../../models/index.js";
import { readModelFile, writeModelFile } from "../../../../models/model-file/index.js";
import { Random } from "../../../../models/random.js";
import {
  markedAnswers,
  question,
  shareRight,
  STAGES,
  sumOf,
  textsOf,
  withoutEncoder,
} from "../../water-cycle.js";

const train = (examples, options = {}) =>
  trainModel({ question, examples, scorer: "ease", resources: withoutEncoder, ...options });
const model = await train(markedAnswers(80));
const unseen = markedAnswers(40, 2);

test("it learns the marks, alone", async () => {
  expect(model.info.members).toEqual([{ name: "ease", weight: 1 }]);
  expect(shareRight(await model.predict(textsOf(unseen)), unseen)).toBeGreaterThan(0.85);
  expect(model.info.heldOut).toHaveLength(80);
});

test("auto leaves it out", async () => {
  const { info } = await train(markedAnswers(20), { scorer: "auto" });
  expect(info.members.map(({ name }) => name)).not.toContain("ease");
});

test("its explanations add up, and credit the words that earn the mark", async () => {
  const text = `People drink water every day. ${STAGES[1][0]} It condenses, and it condenses.`;
  const explained = await model.explain([text, "", "?!", "rain", ...textsOf(unseen)]);
  for (const { rawScore, explanation } of explained) {
    expect(sumOf(explanation)).toBeCloseTo(rawScore, 6);
  }
  const [filler, stage] = explained[0].explanation.sentences;
  expect(stage.contribution).toBeGreaterThan(Math.max(0, filler.contribution));
  expect(explained[1].score).toBe(0);
});

test("it measures the question's words, their synonyms and unusual grammar", async () => {
  // With many of these answers, none has grammar of its own, and the measure has no weight.
  const small = await train(markedAnswers(12));
  const valuesIn = async (text) => {
    const [{ explanation }] = await small.explain([text]);
    return Object.fromEntries(explanation.features.map(({ name, value }) => [name, value]));
  };
  expect(await valuesIn("Watter phases puzzle penguins")).toMatchObject({
    "Question's words: share": 1 / 4,
    "Question's words: share with synonyms": 2 / 4,
  });
  const unusual = async (text) => (await valuesIn(text))["Unusual grammar: share"];
  expect(await unusual("Clouds the into the of condenses vapour the.")).toBeGreaterThan(
    await unusual("The sun heats the pond and the ice melts."),
  );
});

test("its held-out estimates know nothing of marks that were given at random", async () => {
  const random = new Random(1);
  const words = Array.from({ length: 700 }, (_, index) => String(1000 + index));
  const examples = Array.from({ length: 150 }, () => ({
    text: random.shuffled(words).slice(0, 40).join(" "),
    score: random.integer(4),
  }));
  const { heldOutEstimates } = readModelFile((await train(examples)).save());
  const { value } = pearson(
    heldOutEstimates.map(({ human }) => human),
    heldOutEstimates.map(({ rawScore }) => rawScore),
  );
  expect(value ?? 0).toBeLessThan(0.2);
});

test("it is saved and loaded", async () => {
  const loaded = await loadModel(model.save(), withoutEncoder);
  expect(await loaded.explain(textsOf(unseen))).toEqual(await model.explain(textsOf(unseen)));
});

test.each([
  ["no n-grams", (saved) => delete saved.grams],
  ["a missing weight", (saved) => (saved.weights = saved.weights.slice(1))],
  ["a weight that is not a number", (saved) => (saved.weights[0] = NaN)],
  ["a measure with no scaling", (saved) => (saved.means = saved.means.slice(1))],
])("a model with %s is refused as damaged", async (_, damage) => {
  const file = readModelFile(model.save());
  damage(file.members.find(({ name }) => name === "ease").runs[0]);
  await expect(loadModel(writeModelFile(file), withoutEncoder)).rejects.toMatchObject({
    code: "MODEL_FILE_DAMAGED",
  });
});

test("it needs a mark", async () => {
  await expect(train([])).rejects.toMatchObject({ code: "INVALID_EXAMPLES" });
});

test.each([
  ["one mark", markedAnswers(1)],
  ["two marks", markedAnswers(2)],
  ["only blank answers", [0, 1, 2].map((score) => ({ text: "", score }))],
])("with %s it scores, and asks for a review", async (_, examples) => {
  const [{ rawScore, needsReview }] = await (await train(examples)).predict([STAGES[0][0]]);
  expect(Number.isFinite(rawScore)).toBe(true);
  expect(needsReview).toBe(true);
});

test("equal marks give that mark", async () => {
  const equal = await train(markedAnswers(12).map(({ text }) => ({ text, score: 2 })));
  expect(await equal.predict([STAGES[0][0]])).toMatchObject([{ score: 2, rawScore: 2 }]);
});

test("it learns in a language that has no tagger", async () => {
  const examples = ["Heute", "Oft", "Dann", "Morgens", "Abends", "Hier"].flatMap((opening) => [
    { text: `${opening} verdunstet das Wasser über dem Meer.`, score: 3 },
    { text: `${opening} schwimmen die Fische unter dem Boot.`, score: 0 },
  ]);
  const german = await train(examples, { language: "de" });
  const texts = ["Nun verdunstet das Wasser über dem Land.", "Nun schwimmen die Fische unter uns."];
  const [right, wrong] = await german.explain(texts);
  expect(right.rawScore).toBeGreaterThan(wrong.rawScore + 1);
  expect(sumOf(right.explanation)).toBeCloseTo(right.rawScore, 6);
});

test("it can be cancelled", async () => {
  const cancelling = new AbortController();
  const options = { signal: cancelling.signal, onProgress: () => cancelling.abort() };
  await expect(train(markedAnswers(20), options)).rejects.toMatchObject({ code: "CANCELLED" });
});
