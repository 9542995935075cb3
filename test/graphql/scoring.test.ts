import { beforeAll, describe, expect, test } from "vitest";
import { passagesOf } from "../../src/graphql/quoting.js";
import { SEASONS } from "../support/classroom.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, QUESTION, useSchool } from "../support/school.js";

const school = useSchool();
let key;
beforeAll(async () => void (key = await school.key()));

const score = (assignment, text, fields, more = "") =>
  key.one(
    `query ($text: String!) { scoreText(assignmentId: "${assignment.id}", text: $text ${more}) { ${fields} } }`,
    { text },
  );

describe("examples with the caller's ids", () => {
  const examplesOf = async ({ questions: [{ id }] }) =>
    (await key.one(`{ question(id: "${id}") { examples { nodes { id outsideId text score } } } }`))
      .examples.nodes;

  test("are stored once, and changed by those ids", async () => {
    const assignment = await key.create();
    const a = { id: "a", text: GOOD, score: 3, student: "ada" };
    const b = { id: "b", text: POOR, score: 0 };
    await Promise.all([1, 2].map(() => key.addExamples(assignment, [a, b])));
    const before = await examplesOf(assignment);
    expect(before.map(({ outsideId }) => outsideId)).toEqual(["a", "b"]);

    const reworded = { id: "a", text: "The tilt.", score: 1 };
    await key.addExamples(assignment, [reworded, { ...b, score: 1 }, { text: POOR, score: 0 }]);
    expect(await examplesOf(assignment)).toMatchObject([
      { ...before[1], score: 1 },
      { outsideId: "a", text: "The tilt.", score: 1 },
      { outsideId: null },
    ]);
    const { authorKeys } = await school.app.db.example.findFirst({ where: { text: "The tilt." } });
    expect(authorKeys, "erasure still reaches it").not.toEqual([]);
  });

  test("are refused, all of them, if an id is empty or given twice", async () => {
    const assignment = await key.create();
    for (const id of ["a", ""]) {
      const examples = ["a", id].map((each) => ({ id: each, text: GOOD, score: 3 }));
      await expect(key.addExamples(assignment, examples)).rejects.toThrow("id of example 2");
    }
    expect(await examplesOf(assignment)).toEqual([]);
  });
});

test("an earlier model can be named, for as long as it fits the question", async () => {
  const [assignment, other] = [await key.create(), await key.create()];
  const fields = "rawScore model { id }";
  const first = await score(assignment, POOR, fields);
  await key.mark(await key.submit(assignment, POOR, { student: "ada" }), 3);
  await untilNoJobsAreLeft(school.app);
  expect((await score(assignment, POOR, fields)).rawScore).toBeGreaterThan(first.rawScore);

  const named = `modelId: "${first.model.id}"`;
  expect(await score(assignment, POOR, fields, named)).toEqual(first);
  await expect(score(other, POOR, fields, named)).rejects.toMatchObject({ code: "NOT_FOUND" });
  const questions = [{ id: assignment.questions[0].id, scale: { max: 10 } }];
  await key.update(assignment.id, { questions });
  await expect(score(assignment, POOR, fields, named)).rejects.toMatchObject({ code: "CONFLICT" });
});

describe("explanations", () => {
  const TEXT = "🌍 Earth's axis is tilted. Also, bananas are yellow.";
  const QUOTE = "start end text";
  const RUBRIC = `rubric { id kind name met score maxScore evidence { ${QUOTE} } }`;
  const sum = (parts) => parts.reduce((total, { contribution }) => total + contribution, 0);

  test("quote their words, rank them, and judge each item, fresh or stored", async () => {
    const keyPoints = [{ text: "Earth's axis is tilted" }, { text: "Days are shorter in winter" }];
    const assignment = await key.create({ questions: [{ ...QUESTION, keyPoints }] });
    const part = `{ ${QUOTE} contribution }`;
    const fields = `rawScore explanation { baseline spans ${part} top: spans(top: 2) ${part}
      sentences ${part} evidence(top: 100) ${part} features { key contribution } ${RUBRIC} }`;
    const fresh = await score(assignment, TEXT, fields);
    const { baseline, spans, top, sentences, evidence, features, rubric } = fresh.explanation;

    for (const { start, end, text } of [...spans, ...sentences, ...evidence])
      expect(text).toBe(TEXT.slice(start, end));
    const sizes = spans.map(({ contribution }) => Math.abs(contribution)).sort((a, b) => b - a);
    expect(top.map(({ contribution }) => Math.abs(contribution))).toEqual(sizes.slice(0, 2));
    expect(evidence[0].text).toContain("axis is tilted");
    expect(baseline + sum(evidence) + sum(features)).toBeCloseTo(fresh.rawScore, 6);

    const questionId = assignment.questions[0].id;
    const items = (await key.one(`{ question(id: "${questionId}") { keyPoints { id } } }`))
      .keyPoints;
    expect(rubric).toMatchObject([
      { ...items[0], met: true, evidence: { text: expect.stringContaining("tilted") } },
      { ...items[1], met: false, evidence: null },
    ]);

    const id = await key.submit(assignment, TEXT, { student: "ada" });
    await key.scored(id);
    await key.mark(id, 1);
    const stored = async (wanted) =>
      (await key.read(id, `answers { prediction { ${wanted} } }`)).answers[0].prediction;
    expect((await stored(fields)).explanation.rubric).toEqual(rubric);

    const edited = [
      { id: null, text: "The Sun is lower" },
      ...items.toReversed().map((item, place) => ({ ...item, ...keyPoints[1 - place] })),
    ];
    await key.update(assignment.id, { questions: [{ id: questionId, keyPoints: edited }] });
    expect((await stored(`explanation { ${RUBRIC} }`)).explanation.rubric).toMatchObject([
      { name: "The Sun is lower", met: null },
      ...rubric.toReversed(),
    ]);
    await expect(stored("explanation { spans(top: 0) { text } }")).rejects.toThrow("1 or more");
  });

  test("give each criterion its score and a passage", async () => {
    const criteria = ["Cause", "Effect"].map((name) => ({ name, scale: { max: 3 } }));
    const assignment = await key.create({
      questions: [{ ...QUESTION, scale: undefined, criteria }],
    });
    const examples = SEASONS.examples.filter((_, index) => index % 4 === 0);
    await key.addExamples(
      assignment,
      examples.map(({ text, score }) => ({
        ...{ text, score: 2 * score },
        criteria: criteria.map(({ name }) => ({ name, score })),
      })),
    );
    const got = await score(assignment, GOOD, `criteria { name score } explanation { ${RUBRIC} }`);
    expect(got.criteria).toHaveLength(2);
    expect(got.explanation.rubric).toMatchObject(
      got.criteria.map((each) => ({ ...each, kind: "CRITERION", maxScore: 3, met: null })),
    );
    for (const { evidence } of got.explanation.rubric) expect(GOOD).toContain(evidence.text);
  });

  test("a passage ends with its sentence, or where the words count the other way", () => {
    const spans = [1, 2, -4, -8, -16].map((contribution, n) => ({
      ...{ start: 2 * n, end: 2 * n + 1, contribution },
    }));
    const sentences = [
      { start: 0, end: 7 },
      { start: 8, end: 9 },
    ];
    expect(passagesOf(spans, sentences)).toEqual([
      { start: 0, end: 3, contribution: 3 },
      { start: 4, end: 7, contribution: -12 },
      { start: 8, end: 9, contribution: -16 },
    ]);
  });
});
