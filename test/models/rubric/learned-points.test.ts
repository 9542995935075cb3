import { expect, test } from "vitest";
import { loadModel, trainModel } from "../../../models/index.js";
import { markedAnswers, question, textsOf, withoutEncoder } from "../water-cycle.js";

// None shares a word with the answers, so only the marks can teach them.
const rubric = {
  keyPoints: ["First stage", "Second stage", "Third stage"].map((text, place) => ({
    id: `p${place}`,
    text,
    weight: 1,
  })),
  deductions: [{ id: "aside", text: "Irrelevant anecdote", points: 1 }],
};
const verdictsOn = ({ named, text }) => ({
  p0: named[0],
  p1: named[1],
  p2: named[2],
  aside: text.includes("teacher"),
});

test("a model learns each point from the markers' verdicts, and keeps that in its file", async () => {
  const examples = markedAnswers(40).map((answer) => ({ ...answer, points: verdictsOn(answer) }));
  const trained = await trainModel({
    question: { ...question, ...rubric },
    examples,
    resources: withoutEncoder,
    quick: true,
  });
  const model = await loadModel(trained.save(), withoutEncoder);
  const unseen = markedAnswers(40, 2);
  const explained = await model.explain(textsOf(unseen));

  for (const id of ["p0", "p1", "p2", "aside"]) {
    const right = explained.filter(({ points }, row) => points[id] === verdictsOn(unseen[row])[id]);
    expect(right.length, id).toBeGreaterThanOrEqual(36);
  }
  expect((await model.predict(textsOf(unseen))).map(({ points }) => points)).toEqual(
    explained.map(({ points }) => points),
  );
  const { keyPoints, deductions } = explained[0].explanation;
  expect(
    [...keyPoints, ...deductions].map(({ isSure }) => isSure),
    "what it learned is not measured",
  ).not.toContain(true);
  expect(Object.values((await model.predict([""]))[0].points)).not.toContain(true);
});

test("a criterion with levels is given only their scores", async () => {
  const levels = [0, 3, 10].map((score) => ({ score, descriptor: "" }));
  const criteria = [{ name: "Stages", scale: { min: 0, max: 10, step: 1 }, levels }];
  const examples = markedAnswers(20).map((answer) => ({
    ...answer,
    score: [0, 3, 3, 10][answer.score],
  }));
  const model = await trainModel({
    question: { ...question, scale: undefined, criteria },
    examples,
    resources: withoutEncoder,
    quick: true,
  });
  const scores = (await model.predict(textsOf(markedAnswers(30, 2)))).map(({ score }) => score);
  expect([...new Set(scores)].sort((a, b) => a - b)).toEqual([0, 3, 10]);
});
