import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { loadTrainingSet } from "../../src/training/training-set.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, QUESTION, useSchool } from "../support/school.js";

const school = useSchool();
let key;
beforeAll(async () => {
  key = await school.key();
});

const criteriaOf = (tops) => Object.entries(tops).map(([name, max]) => ({ name, scale: { max } }));
const scoresOf = (scores) => Object.entries(scores).map(([name, score]) => ({ name, score }));
const idle = () => untilNoJobsAreLeft(school.app);

async function quiz(question = {}) {
  const assignment = await key.create({
    releasePolicy: "AFTER_REVIEW",
    questions: [{ ...QUESTION, ...question }],
  });
  const input = (changes) => ({ questions: [{ id: assignment.questions[0].id, ...changes }] });
  let students = 0;
  return {
    ...assignment,
    input,
    edit: (changes) => key.update(assignment.id, input(changes)).then(idle),
    hand: (text = GOOD) => key.submit(assignment, text, { student: `s${++students}` }),
  };
}
async function gradeOf(id) {
  const { points, maxPoints } = (await key.read(id)).grade;
  return `${points}/${maxPoints}`;
}

test("marks by criterion follow new tops and names, and a comment moves no grade", async () => {
  const essay = await quiz({ criteria: criteriaOf({ A: 4, B: 4, C: 4, D: 4 }), points: 16 });
  const id = await essay.hand();
  await key.mark(id, null, { criteria: scoresOf({ A: 4, B: 4, C: 2, D: 2 }) });
  await essay.edit({ criteria: criteriaOf({ A: 8, B: 8, C: 8, Renamed: 8 }), points: 16 });

  const [{ mark }] = (await key.read(id, "answers { mark { criteria { name score } } }")).answers;
  expect(mark.criteria).toEqual(scoresOf({ A: 8, B: 8, C: 4, Renamed: 4 }));
  await key.mark(id, null, { ...mark, comment: "Good." });
  await key.mark(id, null, { comment: "Very good." });
  expect(await gradeOf(id)).toBe("12/16");

  const question = await school.app.db.question.findFirstOrThrow({
    where: { assignmentId: essay.id },
    include: { current: true },
  });
  const { examples } = await loadTrainingSet(school.app, question);
  expect(examples).toMatchObject([{ score: 24, criteria: { A: 8, B: 8, C: 4, Renamed: 4 } }]);
});

test("new points regrade the whole class as the preview said, and keep the model", async () => {
  const work = await quiz();
  const [before, after] = [await work.hand(), await work.hand(POOR)];
  await key.mark(before, 1.5);
  await idle();
  const models = await school.app.db.modelVersion.count();

  const preview = await key.one(
    `query ($input: UpdateAssignmentInput!) { previewEdit(id: "${work.id}", input: $input) {
      regraded moved grades { student { externalId } previousPoints points maxPoints } } }`,
    { input: work.input({ points: 6 }) },
  );
  expect(preview).toEqual({
    regraded: 1,
    moved: 0,
    grades: [{ student: { externalId: "s1" }, previousPoints: 1.5, points: 3, maxPoints: 6 }],
  });
  expect(await gradeOf(before)).toBe("1.5/3");

  await work.edit({ points: 6 });
  expect(await school.app.db.modelVersion.count()).toBe(models);
  await key.mark(after, 1.5);
  expect([await gradeOf(before), await gradeOf(after)]).toEqual(["3/6", "3/6"]);
});

test("a new lowest score moves no mark, even one that is now below it", async () => {
  const work = await quiz({ scale: { min: 1, max: 5 } });
  const id = await work.hand();
  await key.mark(id, 2);
  for (const min of [0, 3]) {
    await work.edit({ scale: { min, max: 5 } });
    await key.mark(id, 2, { comment: `From ${min}.` });
    expect(await gradeOf(id)).toBe("2/5");
  }
});

test("after a new scale a stale mark is refused, and suggestions and the export are on the new one", async () => {
  const work = await quiz();
  const [marked, open] = [await work.hand(), await work.hand(POOR)];
  await key.scored(marked);
  await key.mark(marked, 3);
  const [{ id, revision }] = (await key.scored(open)).answers;
  const PREDICTION = `answers { prediction { score rawScore
    explanation { baseline spans { contribution } features { contribution } } } }`;
  const old = (await key.read(marked, PREDICTION)).answers[0].prediction;
  await work.edit({ scale: { max: 12 } });

  const mark = (seen, questionVersion?) =>
    key.change("markAnswers", "MarkInput", {
      answers: [{ id, revision: seen }],
      score: 3,
      questionVersion,
    });
  await expect(mark(revision)).rejects.toThrow("CONFLICT");
  await expect(mark((await key.read(open)).answers[0].revision, 1)).rejects.toThrow("CONFLICT");

  const { score, rawScore, explanation } = (await key.read(marked, PREDICTION)).answers[0]
    .prediction;
  expect([score, rawScore]).toEqual([4 * old.score, 4 * old.rawScore]);
  const parts = [...explanation.spans, ...explanation.features];
  expect(parts.reduce((sum, part) => sum + part.contribution, explanation.baseline)).toBeCloseTo(
    rawScore,
    3,
  );

  const { base64 } = await key.one(
    `{ exportGrades(assignmentId: "${work.id}", format: CSV) { base64 } }`,
  );
  expect(parse(Buffer.from(base64, "base64"), { columns: true, bom: true })[0]).toMatchObject({
    Points: "12",
    "Out of": "12",
    Score: "12",
  });
});

test("a corrected typo refuses no mark and makes no new grade", async () => {
  const work = await quiz();
  const [marked, open] = [await work.hand(), await work.hand(POOR)];
  await key.mark(marked, 2);
  const [{ id, revision }] = (await key.read(open)).answers;
  await work.edit({ text: `${QUESTION.text} Explain.` });
  await key.change("markAnswers", "MarkInput", {
    answers: [{ id, revision }],
    score: 1,
    questionVersion: 1,
  });
  expect((await key.read(marked)).grades).toHaveLength(1);
});

test("an edit from an older page changes nothing", async () => {
  const work = await quiz();
  await key.update(work.id, { revision: 0, questions: [...work.input({}).questions, QUESTION] });
  await expect(
    key.update(work.id, { revision: 0, title: "Old", ...work.input({}) }),
  ).rejects.toThrow("CONFLICT");
  expect(await key.one(`{ assignment(id: "${work.id}") { title revision maxPoints } }`)).toEqual({
    title: "Quiz",
    revision: 1,
    maxPoints: 6,
  });
});

describe("a question that is added after work is in", () => {
  const ADDED = { ...QUESTION, text: "And the tides?" };
  const add = (work, earlierWork?, first = {}) =>
    key.update(work.id, { questions: [...work.input(first).questions, { ...ADDED, earlierWork }] });
  const questionsOf = async (work) =>
    (await key.one(`{ assignment(id: "${work.id}") { questions { id } } }`)).questions;

  test("excuses earlier students, whose share stays and whose total is the class's", async () => {
    const work = await quiz();
    const id = await work.hand();
    await key.mark(id, 2);
    await expect(add(work, "EXCUSED", { points: 0 })).rejects.toThrow("cannot be excused");
    await add(work).then(idle);
    expect(
      (await key.read(id, "grade { points maxPoints unanswered { excused points } }")).grade,
    ).toEqual({
      points: 4,
      maxPoints: 6,
      unanswered: [{ excused: true, points: 2 }],
    });
  });

  test("or invites them to answer it, with no new attempt and no new marking of the rest", async () => {
    const work = await quiz();
    const id = await work.hand();
    await key.mark(id, 2);
    await add(work, "INVITED").then(idle);
    expect(await gradeOf(id)).toBe("2/6");

    const [, added] = await questionsOf(work);
    const answer = (text) =>
      key.run(
        `mutation { answerAddedQuestion(submissionId: "${id}", answer: { questionId: "${added.id}", text: "${text}" }) { id } }`,
      );
    await answer("The Moon.");
    await answer("The Moon.");
    await expect(answer("The Sun.")).rejects.toThrow("CONFLICT");
    await key.mark(id, 3, {}, 1);
    expect(await gradeOf(id)).toBe("5/6");
  });

  test("leaves the gradebook on the same attempt while the added answer waits", async () => {
    const room = await school.classroom(await school.register("moodle"), { maxAttempts: 2 });
    const { assignment, teacher } = room;
    const student = await room.join();
    await teacher.mark(await student.submit(assignment, GOOD), 3);
    const id = await student.submit(assignment, POOR);
    await teacher.mark(id, 1);
    const questions = [...assignment.questions, { ...ADDED, earlierWork: "INVITED" }];
    await teacher.update(assignment.id, { questions }).then(idle);
    const [, added] = (
      await teacher.one(`{ assignment(id: "${assignment.id}") { questions { id } } }`)
    ).questions;
    const cell = () => idle().then(() => room.gradebook(student, 0.5));

    await student.run(
      `mutation { answerAddedQuestion(submissionId: "${id}", answer: { questionId: "${added.id}", text: "The Moon." }) { id } }`,
    );
    await cell();
    const marked = await teacher.mark(id, 3, {}, 1);
    await room.gradebook(student, 2);
    await teacher.undo(marked);
    await cell();
  });

  test("is accounted for in the gradebook's comment, under the number that it has now", async () => {
    const room = await school.classroom(await school.register("moodle"));
    const { assignment, teacher } = room;
    const student = await room.join();
    await teacher.mark(await student.submit(assignment, GOOD), 2);
    await teacher.update(assignment.id, { questions: [ADDED, ...assignment.questions] }).then(idle);
    expect((await room.gradebook(student, 2)).comments.at(-1).split("\n")).toEqual([
      "Question 1: 2 of 3. It was added after you submitted, so it earns the same share as the rest.",
      "Question 2: 2 of 3. Marked by your instructor.",
    ]);
  });

  test("refuses a page that lacks it, instead of storing a blank", async () => {
    const work = await quiz();
    await add(work);
    const answers = [{ questionId: work.questions[0].id, questionVersion: 1, text: GOOD }];
    await expect(key.submit(work, null, { student: "late", answers })).rejects.toThrow(
      "Question 2 was added",
    );
  });
});

test("an answer names the version that was seen, and a new question starts afresh", async () => {
  const work = await quiz();
  const [{ id: questionId }] = work.questions;
  const handSeen = (student, questionVersion) =>
    key.submit(work, null, { student, answers: [{ questionId, questionVersion, text: POOR }] });
  await key.mark(await work.hand(), 3);
  await work.edit({ text: "Why are there seasons?" });
  const waiting = await handSeen("slow", 1);
  const ANSWER = "answers { questionVersion replacedQuestion prediction { score } }";
  await idle();
  expect((await key.read(waiting, ANSWER)).answers).toMatchObject([
    { questionVersion: 1, replacedQuestion: null, prediction: { score: expect.any(Number) } },
  ]);

  await work.edit({
    text: "What causes tides?",
    references: ["The Moon."],
    editKind: "NEW_QUESTION",
  });
  await expect(handSeen("slower", 2)).rejects.toThrow("was replaced while you were writing");
  await key.update(work.id, { releasePolicy: "ALWAYS" }).then(idle);
  expect(await key.read(waiting, `state ${ANSWER}`)).toEqual({
    state: "WAITING",
    answers: [{ questionVersion: 1, replacedQuestion: QUESTION.text, prediction: null }],
  });
  await key.mark(waiting, 1).then(idle);
  expect(
    await key.one(
      `{ question(id: "${questionId}") { progress { examples } servingModel { markCount } } }`,
    ),
  ).toEqual({
    progress: { examples: 0 },
    servingModel: { markCount: 0 },
  });
});

test("no mark follows a criterion into a new question's other rubric", async () => {
  const essay = await quiz({ criteria: criteriaOf({ Ideas: 4, Clarity: 4 }) });
  const id = await essay.hand();
  await key.mark(id, null, { criteria: scoresOf({ Ideas: 4, Clarity: 0 }) });
  const criteria = criteriaOf({ Physics: 4, Sources: 12 });
  await essay.edit({ text: "What causes tides?", criteria, editKind: "NEW_QUESTION" });
  expect(
    (await key.read(id, "grade { points maxPoints parts { criteria { name } } }")).grade,
  ).toEqual({
    points: 8,
    maxPoints: 16,
    parts: [{ criteria: [] }],
  });
});
