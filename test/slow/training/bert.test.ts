// The server with the real BERT. It fails if that cannot be downloaded.
import { expect, test } from "vitest";
import { SEASONS } from "../../support/classroom.js";
import { GOOD, POOR, useSchool } from "../../support/school.js";

const school = useSchool();

test("a question that is trained with BERT stores its large model, and scores new answers by it", async () => {
  const key = await school.key();
  const quiz = await key.create();
  await key.addExamples(quiz, SEASONS.examples);
  const { id } = await key.one(
    `mutation { trainModel(assignmentId: "${quiz.id}", scorer: BERT, epochs: 2) { id } }`,
  );
  const run = () => key.one(`{ trainingRun(id: "${id}") { status model { id scorer } } }`);
  await expect
    .poll(async () => (await run()).status, { timeout: 500_000, interval: 500 })
    .toBeOneOf(["SUCCEEDED", "FAILED"]);
  const { status, model } = await run();
  expect([status, model?.scorer]).toEqual(["SUCCEEDED", "BERT"]);

  const scoreOf = async (text, student) => {
    const { answers } = await key.scored(await key.submit(quiz, text, { student }));
    expect(answers[0].prediction.model.id).toBe(model.id);
    return answers[0].prediction.score;
  };
  expect(await scoreOf(GOOD, "a")).toBeGreaterThan(await scoreOf(POOR, "b"));
}, 600_000);
