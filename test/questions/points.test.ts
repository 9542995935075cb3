import fc from "fast-check";
import { expect, test } from "vitest";
import { feedbackFromMark } from "../../src/grading/feedback/from-mark.js";
import { checkedMark } from "../../src/grading/mark-input.js";
import { withVerdict } from "../../src/grading/new-points.js";
import { convert } from "../../src/questions/conversion.js";
import { questionFields } from "../../src/questions/question-input.js";
import { itemsOf, rubricOf } from "../../src/questions/rubric.js";

const version = (changes, current?) =>
  questionFields({ kind: "SHORT_ANSWER", text: "Why?", ...changes }, current && { current })
    .version;
const upTo = (max) => ({ min: 0, max, step: 1 });
const point = (text, more = {}) => ({ text, weight: 1, ...more });
const idOf = (on, words) => itemsOf(on).find(({ text, name }) => (text ?? name) === words).id;
const markOn = (on, met, more = {}) => ({
  version: on,
  annotations: [],
  ...checkedMark(on, { points: met.map((words) => idOf(on, words)), ...more }, "it"),
});

const [A, B, C, D] = [..."ABCD"].map((text) => point(text, { points: 1 }));
const RUBRIC = version({
  scale: upTo(4),
  keyPoints: [A, B, C, D],
  deductions: [{ text: "X", points: 0.5 }],
});
const MARK = markOn(RUBRIC, ["A", "B", "C", "X"]);
const E = point("E", { id: null, points: 1 });

test.each([
  ["is reworded", { keyPoints: [{ ...A, text: "Aa" }, B, C, D] }, 2.5],
  ["is reweighed", { keyPoints: [{ ...A, points: 1.5 }, B, C, { ...D, points: 0.5 }] }, 3],
  ["loses a point that it has", { keyPoints: [B, C, D] }, 1.5],
  ["loses the deduction", { deductions: [] }, 3],
  [
    "merges a point that it lacks into one that it has",
    { keyPoints: [A, B, { ...C, points: 2, merges: [idOf(RUBRIC, "D")] }] },
    3.5,
  ],
  [
    "merges the other way",
    { keyPoints: [A, B, { ...D, points: 2, merges: [idOf(RUBRIC, "C")] }] },
    3.5,
  ],
  ["gains another way to the same top score", { keyPoints: [A, B, C, D, E] }, 2.5],
  ["gains a point and a higher top score", { keyPoints: [A, B, C, D, E], scale: upTo(5) }, 3.25],
  ["only doubles its top score", { scale: upTo(8) }, 5],
  ["loses every point that adds", { keyPoints: [] }, 2.5],
  ["becomes criteria", { criteria: [{ name: "Facts", scale: upTo(8) }] }, 5],
])("a mark by item follows a rubric that %s", (_, changes, score) => {
  expect(MARK.score).toBe(2.5);
  expect(convert(MARK, version(changes, RUBRIC)).score).toBe(score);
});

test("a new point that shares the scale lowers no grade until it is judged", () => {
  const before = version({ scale: upTo(6), keyPoints: [point("A"), point("B")] });
  const after = version({ keyPoints: [point("A"), point("B"), point("C")] }, before);
  const mark = markOn(before, ["A"], { adjustment: 0.5 });
  expect(convert(mark, after).score).toBe(3.5);
  const judged = [true, false].map((met) => withVerdict(mark, after, idOf(after, "C"), met).score);
  expect(judged).toEqual([4.5, 2.5]);
});

test("a new top score alone keeps a mark's share, also when the weights are restated as points", () => {
  const before = version({ scale: upTo(2), keyPoints: [point("A"), point("B")] });
  const after = version({ scale: upTo(6), keyPoints: [A, B] }, before);
  expect(convert(markOn(before, ["A", "B"]), after).score).toBe(6);
});

test("a point that is added, and then given room by the top score, lowers no grade until it is judged", () => {
  const after = version({ scale: upTo(5) }, version({ keyPoints: [A, B, C, D, E] }, RUBRIC));
  expect(convert(MARK, after).score).toBe(3.25);
});

test.each([
  ["gains a level", { 1: "weak", 2: "fair", 3: "good", 4: "superb" }, 2],
  ["is numbered from 0", { 0: "weak", 1: "fair", 2: "good" }, 1],
  ["is reworded and reweighed", { 0: "poor", 7: "decent", 8: "fine" }, 7],
])(
  "a mark stays with its level when the criterion %s, and a deduction keeps its cost",
  (_, described, score) => {
    const criteria = (words) => {
      const levels = Object.entries(words).map(([at, descriptor]) => ({
        score: Number(at),
        descriptor,
      }));
      return [
        {
          name: "Facts",
          levels,
          scale: { min: levels[0].score, max: levels.at(-1).score, step: 1 },
        },
      ];
    };
    const before = version({
      criteria: criteria({ 1: "weak", 2: "fair", 3: "good" }),
      deductions: [{ text: "X", points: 1 }],
    });
    const mark = markOn(before, ["X"], { criteria: [{ name: "Facts", score: 2 }] });
    const after = version({ criteria: criteria(described) }, before);
    expect(convert(mark, after).itemScores[idOf(after, "Facts")]).toBe(score);
    expect(rubricOf(after).points).toMatchObject([{ worth: -1 }]);
  },
);

test("merged criteria add up, and deductions come off their sum", () => {
  const criteria = [
    { name: "Facts", scale: upTo(4) },
    { name: "Style", scale: upTo(2) },
  ];
  const before = version({ criteria, deductions: [{ text: "X", points: 1 }] });
  const mark = markOn(before, ["X"], {
    criteria: [
      { name: "Facts", score: 4 },
      { name: "Style", score: 1 },
    ],
  });
  const after = version(
    { criteria: [{ name: "Facts", scale: upTo(6), merges: [idOf(before, "Style")] }] },
    before,
  );
  expect([mark.score, convert(mark, after).score]).toEqual([4, 4]);
});

test.each([[[0, 2]], [[1, 4]], [[0, 2.5, 4]], [[0, 2, 2, 4]]])(
  "levels of %j do not fit a scale of 0 to 4",
  (scores) => {
    const levels = scores.map((score) => ({ score, descriptor: "" }));
    expect(() => version({ criteria: [{ name: "Facts", scale: upTo(4), levels }] })).toThrow(
      "“Levels” of criterion 1",
    );
  },
);

test("the reasons for any mark by item add up to its score, or say why not, and never contradict it", () => {
  const worths = (most) =>
    fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.boolean()), { maxLength: most });
  fc.assert(
    fc.property(worths(5), worths(3), fc.integer({ min: 1, max: 8 }), (adds, costs, top) => {
      fc.pre(adds.length + costs.length > 0);
      const rows = (list, prefix) =>
        list.map(([halves], place) => point(prefix + place, { points: halves / 2 }));
      const on = version({
        scale: upTo(top),
        keyPoints: rows(adds, "P"),
        deductions: rows(costs, "D"),
      });
      const met = rubricOf(on)
        .points.filter((_, place) => [...adds, ...costs][place][1])
        .map(({ text }) => text);
      const mark = markOn(on, met);
      const { earned, missing, scoreNotes, nextStep } = feedbackFromMark(mark, "Text", on, true);

      expect(convert(mark, on).score).toBe(mark.score);
      const told = [...earned, ...missing.filter(({ points }) => points !== null)];
      expect(told.map(({ text }) => text)).toEqual(met);
      const sum = told.reduce((total, { points }) => total + points, 0);
      expect(sum === mark.score || scoreNotes.length > 0).toBe(true);
      if (mark.score === top) expect(missing).toEqual([]);
      expect(nextStep.startsWith("Nothing needs")).toBe(mark.score === top);
    }),
    { seed: 11, numRuns: 300 },
  );
});
