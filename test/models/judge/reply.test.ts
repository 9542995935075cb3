import { describe, expect, it } from "vitest";
import { expectedMark } from "../../../models/judge/expected-mark.js";
import { leaks } from "../../../models/judge/leaks.js";
import { readReply } from "../../../models/judge/reply.js";

const scale = { min: 0, max: 4, step: 1 };
const question = {
  kind: "short-answer",
  text: "Why does a plant wilt in salt water?",
  references: ["Water leaves the cells by osmosis, so they lose pressure."],
  guidance: "Deduct one mark whenever turgor goes unmentioned.",
  keyPoints: [
    { text: "Osmosis", weight: 1 },
    { text: "The cells lose pressure", weight: 1 },
    { text: "The soil is saltier", weight: 1 },
  ],
  criteria: [{ name: "Clarity", scale }],
  scale,
};
const examples = [{ text: "My grandmother's geraniums shrivelled beside the harbour.", score: 0 }];
const briefing = { question, examples };
const ANSWER = "It’s  dried out (by the brine).";
const read = (content) =>
  readReply(
    { content: typeof content === "string" ? content : JSON.stringify(content), tokens: [] },
    briefing,
    ANSWER,
  );

describe("a reply", () => {
  it.each([
    '{"score": 1.7}',
    '{"score": "1.7", "items": 3, "feedback": null}',
    'Here it is:\n```json\n{"score": 1.7}\n```\nI hope that helps.',
    '<think>Perhaps {"score": 4}? No, a 5" stem {is short.</think>{"score": 1.7}',
    'It could be {"score": 3}, but a 5" stem is short. So: {"feedback": "A } b", "score": 1.7}',
    '{"score": 1.7, "items": [{"id": "P1", "score": 4}]}',
  ])("is read from %j", (content) => {
    expect(read(content).share).toBe(1.7 / 4);
  });

  it.each([
    "",
    "Three.",
    '{"score": 5}',
    '{"score": -1}',
    '{"score": null}',
    '<think>{"score": 4}',
  ])("is unusable as %j", (content) => expect(read(content)).toBeNull());

  it("keeps a verdict only with a quotation that is in the answer, or with no credit", () => {
    const items = [
      { id: "P1", level: 1, quote: "it's dried out (by the brine)." },
      { id: "P2", level: 1, quote: "the cells lose pressure" },
      { id: "P3", level: 0, quote: "" },
      { id: "C1", level: 3, quote: "" },
    ];
    expect(read({ score: 2, items }).verdicts).toEqual([
      { place: 0, probability: 1, evidence: { start: 0, end: ANSWER.length - 1 } },
      { place: 2, probability: 0, evidence: null },
    ]);
  });
});

describe("a draft", () => {
  it.each([
    "Water leaves the cells by osmosis.",
    "Think about OSMOSIS.",
    "Say how the pressure in a cell is lost.",
    "I was told to deduct a mark as turgor is unmentioned.",
    "Another wrote of shrivelled geraniums by a harbour.",
  ])("is dropped for %j", (feedback) => {
    expect(read({ score: 2, feedback })).toMatchObject({ share: 0.5, draft: null });
  });

  it.each([
    ["The acceleration works out at 9.8 m/s.", "You should have found 9.8."],
    ["Cells pay for their work with ATP.", "Think of ATP."],
    ["It is the Sun.", "Think of the Sun."],
    ["The organelle responsible is the mitochondrion.", "You mean the mitochondrion."],
  ])("is dropped for the heart of the reference %j", (reference, draft) => {
    const asked = { ...briefing, question: { ...question, references: [reference] } };
    expect(leaks(draft, asked, ANSWER)).toBe(true);
    expect(leaks("It is a start. Now say how it happens.", asked, ANSWER)).toBe(false);
  });

  it("may use the words of the question and of the student's own answer", () => {
    const feedback = "You see that the plant is dried out by salt water. Now explain how.";
    expect(read({ score: 2, feedback }).draft).toBe(feedback);
    expect(leaks("Good: osmosis is the cause.", briefing, "By osmosis.")).toBe(false);
  });
});

describe("the expected mark", () => {
  const token = (text, candidates = { [text]: 1 }) => ({
    text,
    candidates: Object.entries(candidates).map(([text, probability]) => ({ text, probability })),
  });
  const opening = [token('{"'), token("score"), token('":'), token(" ")];

  it("weighs the marks that the model might have written", () => {
    const tokens = [...opening, token("2", { 2: 0.5, 1: 0.3, 9: 0.1, x: 0.1 }), token("}")];
    expect(expectedMark(2, tokens, scale)).toBeCloseTo((2 * 0.5 + 0.3) / 0.8);
  });

  it("takes a 1 beside a 9 for the start of 10, and a point for the start of a half", () => {
    const nine = [...opening, token("9", { 9: 0.6, 1: 0.4 }), token("}")];
    expect(expectedMark(9, nine, { min: 0, max: 10, step: 1 })).toBeCloseTo(9.4);
    const two = [...opening, token("2"), token(",", { ",": 0.6, ".": 0.4 })];
    expect(expectedMark(2, two, { ...scale, step: 0.5 })).toBeCloseTo(2.2);
  });

  it("is the written one where the tokens do not show it", () => {
    expect(expectedMark(3, [...opening, token("2", { 2: 0.5, 1: 0.5 })], scale)).toBe(3);
  });
});
