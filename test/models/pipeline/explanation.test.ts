import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_TEXT_LENGTH, trainModel } from "../../../models/index.js";
import { markedAnswers, question, STAGES, sumOf, textsOf, withoutEncoder } from "../water-cycle.js";

const examples = markedAnswers(200, 1, 0.1);
const model = await trainModel({
  question: { ...question, references: [STAGES.map(([first]) => first).join(" ")] },
  examples,
  resources: withoutEncoder,
});

test("any text's explanation adds up to its score, from one baseline, within the text", async () => {
  const [{ explanation: first }] = await model.explain(["Rain"]);
  const piece = fc.oneof(
    fc.constantFrom(...STAGES.flat(), "don't", "\r\n", "-5"),
    fc.string({ unit: "binary" }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      const text = pieces.join(" ");
      const [{ rawScore, confidence, explanation }] = await model.explain([text]);
      expect(sumOf(explanation)).toBeCloseTo(rawScore, 6);
      expect(sumOf({ ...explanation, spans: explanation.sentences })).toBeCloseTo(rawScore, 6);
      expect(explanation.baseline).toBe(first.baseline);
      expect(explanation.spans.every(({ start, end }) => start < end && end <= text.length)).toBe(
        true,
      );
      expect(confidence >= 0 && confidence <= 1).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("the sentence that earns the mark gets the credit, and deleting it costs the mark", async () => {
  const filler = "😀 People drink water every day.";
  const text = `${filler} ${STAGES[1][0]} Fish live in the water of rivers.`;
  const [whole, without] = await model.explain([text, text.replace(STAGES[1][0], "")]);
  const [top] = whole.explanation.sentences.toSorted((a, b) => b.contribution - a.contribution);
  expect(text.slice(top.start, top.end)).toBe(STAGES[1][0]);
  const creditOverLoss = top.contribution / (whole.rawScore - without.rawScore);
  expect(creditOverLoss).toBeGreaterThan(0.5);
  expect(creditOverLoss).toBeLessThan(2);
  expect([whole.score, without.score]).toEqual([1, 0]);
  expect(whole.explanation.summary).not.toMatch(/sentence/);
});

test("repeating oneself earns nothing, and is flagged", async () => {
  const text = `${STAGES[0][0]} ${STAGES[2][1]}`;
  const [once, often] = await model.predict([text, Array(6).fill(text).join(" ")]);
  expect(often.rawScore).toBe(once.rawScore);
  expect(often).toMatchObject({ flags: ["REPETITION"], needsReview: true });
});

test("a blank answer gets the lowest score, and a review", async () => {
  expect(await model.predict(["", " \n"])).toMatchObject(
    Array(2).fill({ score: 0, flags: ["BLANK"], needsReview: true }),
  );
});

test("a result does not depend on its batch-mates", async () => {
  const texts = textsOf(markedAnswers(70, 2));
  expect((await model.explain(texts)).at(-1)).toEqual((await model.explain(texts.slice(-1)))[0]);
});

test("a marked answer is its own nearest example", async () => {
  const text = `${examples[7].text} Glaciers too.`;
  const small = await trainModel({
    question,
    examples: examples.slice(0, 10),
    resources: withoutEncoder,
  });
  const [{ explanation }] = await small.explain([text]);
  expect(explanation.similarExamples[0]).toMatchObject({
    id: "answer-7",
    score: examples[7].score,
  });
});

test("the longest text is scored, and a longer one is refused", async () => {
  const longest = Array.from({ length: 30_000 }, (_, i) => `rain ${i}.`)
    .join(" ")
    .slice(0, MAX_TEXT_LENGTH);
  const [{ rawScore, explanation }] = await model.explain([longest]);
  expect(sumOf(explanation)).toBeCloseTo(rawScore, 4);
  await expect(model.predict([`${longest}!`])).rejects.toMatchObject({ code: "TEXT_TOO_LONG" });
});
