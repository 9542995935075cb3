import { beforeAll, expect, test } from "vitest";
import { settleSubmissions } from "../../src/grading/settle.js";
import { GOOD, POOR, QUESTION, until, useSchool } from "../support/school.js";
import { makeFirstVerdictsSure } from "../support/verdicts.js";

const school = useSchool();
let site;
beforeAll(async () => void (site = await school.register()));

const KEY_POINTS = [
  { text: "The axis is tilted", points: 2 },
  { text: "Days are longer", points: 1 },
];
const FEEDBACK = `grade { points parts { explanation { summary } feedback {
  author comments nextStep scoreNotes criteria { name descriptor } passages { text passage { text } }
  earned { text points passage { text } } missing { text points comments }
} } }`;

async function openRoom(texts, question = {}, settings = {}) {
  const asked = {
    ...QUESTION,
    keyPoints: KEY_POINTS,
    deductions: [{ text: "Blames distance", points: 1 }],
  };
  const room = await school.classroom(site, {
    questions: [{ ...asked, ...question }],
    ...settings,
  });
  const [{ id: questionId }] = room.assignment.questions;
  const { keyPoints, deductions } = await room.teacher.one(
    `{ question(id: "${questionId}") { keyPoints { id } deductions { id } } }`,
  );
  const students = [];
  for (const text of texts) {
    const student = await room.join();
    const id = await student.submit(room.assignment, text);
    const { answers } = await room.teacher.scored(id);
    students.push({ ...student, id, answerId: answers[0].id });
  }
  const [tilt, days, distance] = [...keyPoints, ...deductions].map(({ id }) => id);
  return { ...room, questionId, students, tilt, days, distance };
}
const partFor = async (student) => (await student.read(student.id, FEEDBACK)).grade.parts[0];

test("verdicts give the score, the reasons, the gradebook's comment and the class's counts", async () => {
  const room = await openRoom([GOOD, POOR], { showsKeyPoints: true }, { maxAttempts: 2 });
  const {
    teacher,
    students: [student],
    tilt,
    days,
    distance,
  } = room;
  const annotations = [
    { kind: "EVIDENCE", itemId: tilt, passage: { start: 4, end: 31 } },
    { kind: "COMMENT", itemId: days, text: "Think of sunset." },
    { kind: "COMMENT", passage: { start: 47, end: 52 }, text: "Good word." },
  ];
  const mark = { points: [tilt, distance], adjustment: 0.5, annotations };
  await expect(teacher.mark(student.id, 3, mark)).rejects.toThrow("its items give 1.5");
  await expect(teacher.mark(student.id, null, { ...mark, adjustment: 9 })).rejects.toThrow(
    "outside the scale",
  );
  const outside = [{ ...annotations[0], passage: { start: 4, end: 9_999 } }];
  await expect(teacher.mark(student.id, null, { ...mark, annotations: outside })).rejects.toThrow(
    "Annotation 1",
  );
  await teacher.mark(student.id, null, mark);

  const { comments } = await room.gradebook(student, 1.5);
  const hidden = await partFor(student);
  expect(
    JSON.stringify([hidden, comments]),
    "while it could be pasted into another attempt",
  ).not.toMatch(/The axis is tilted|Days are longer/);
  expect(comments.at(-1)).toContain("Lost 1: Blames distance");
  await teacher.update(room.assignment.id, { maxAttempts: 1 });
  expect(await partFor(student)).toEqual({
    explanation: null,
    feedback: {
      author: "INSTRUCTOR",
      comments: [],
      criteria: [],
      earned: [
        { text: "The axis is tilted", points: 2, passage: { text: "axis of the Earth is tilted" } },
      ],
      missing: [
        { text: "Days are longer", points: null, comments: ["Think of sunset."] },
        { text: "Blames distance", points: -1, comments: [] },
      ],
      passages: [{ text: "Good word.", passage: { text: "orbit" } }],
      scoreNotes: ["The marker added 0.5."],
      nextStep: "Work on this point: Days are longer",
    },
  });

  await teacher.mark(student.id, null, { comment: "See me." });
  expect((await partFor(student)).feedback).toMatchObject({
    comments: ["See me."],
    passages: { length: 1 },
  });
  const { itemCounts } = await teacher.one(
    `{ question(id: "${room.questionId}") { itemCounts { marked judged sum } } }`,
  );
  expect(itemCounts[1]).toEqual({ marked: 1, judged: 2, sum: 0 });
  const { suggestedComments } = await teacher.one(
    `{ answer(id: "${student.answerId}") { suggestedComments } }`,
  );
  expect(suggestedComments).toContain("Think of sunset.");
});

test("a mark that was given before a colleague added a point leaves that point unjudged", async () => {
  const room = await openRoom([GOOD]);
  const {
    teacher,
    students: [student],
    questionId,
    tilt,
    days,
  } = room;
  const assistant = await room.join({ role: "assistant" });
  const keyPoints = [...KEY_POINTS, { id: null, text: "The light is more direct", points: 1 }];
  await teacher.update(room.assignment.id, {
    questions: [{ id: questionId, keyPoints, scale: { max: 3 } }],
  });
  const input = {
    answers: [{ id: student.answerId, revision: 0 }],
    points: [days],
    questionVersion: 1,
  };
  const [saved] = await assistant.change("markAnswers", "MarkInput", input, "id revision");
  expect(
    await assistant.change("markAnswers", "MarkInput", input, "id revision"),
    "sent again",
  ).toEqual([saved]);
  await room.gradebook(student, 1);

  const { itemCounts } = await teacher.one(
    `{ question(id: "${questionId}") { itemCounts { id unjudged } } }`,
  );
  const { id: pointId } = itemCounts.find(({ unjudged }) => unjudged === 1);
  expect([tilt, days]).not.toContain(pointId);
  expect(
    await teacher.one(
      `{ proposePoint(questionId: "${questionId}", pointId: "${pointId}") { scoreWith scoreWithout } }`,
    ),
  ).toEqual([{ scoreWith: 2, scoreWithout: 1 }]);
  const judge = `mutation { judgePoint(pointId: "${pointId}", answers: [{ id: "${saved.id}", revision: 1, met: true }]) { id revision } }`;
  const judged = await teacher.one(judge);
  expect(await teacher.one(judge), "sent again").toEqual(judged);
  await room.gradebook(student, 2);
  expect((await partFor(student)).feedback.author).toBe("ASSISTANT");
  await teacher.undo(judged);
  await room.gradebook(student, 1);
});

test("a referred answer goes to an instructor, and no policy or bulk release grades it", async () => {
  const room = await openRoom([GOOD]);
  const {
    teacher,
    students: [student],
    questionId,
  } = room;
  const assistant = await room.join({ role: "assistant" });
  const reasonsFor = async (marker) =>
    (
      await marker.one(`{ question(id: "${questionId}") { markingQueue { reason } } }`)
    ).markingQueue.map(({ reason }) => reason);
  await assistant.run(
    `mutation { addNote(answerId: "${student.answerId}", text: "Copied?") { id } referAnswer(answerId: "${student.answerId}") { id } }`,
  );
  await teacher.update(room.assignment.id, { releasePolicy: "ALWAYS" });
  const release = { assignmentId: room.assignment.id, includeFlagged: true };
  expect(await teacher.change("releaseGrades", "ReleaseInput", release, "leftWaiting")).toEqual({
    leftWaiting: 1,
  });
  expect([await reasonsFor(teacher), await reasonsFor(assistant)]).toEqual([["REFERRAL"], []]);
  expect(
    await teacher.one(`mutation { claimAlike(questionId: "${questionId}") { left } }`),
  ).toEqual({ left: 0 });
  await expect(
    student.one(`{ answer(id: "${student.answerId}") { notes { text } } }`),
  ).rejects.toThrow("READ_WORK");

  const marked = await teacher.mark(student.id, 3);
  expect(await reasonsFor(teacher)).toEqual([]);
  await teacher.undo(marked);
  expect(await reasonsFor(teacher)).toEqual(["REFERRAL"]);
});

test("a model tells only the verdicts that fit its score, and no criterion that it has not learned", async () => {
  const room = await openRoom(
    [GOOD],
    { showsKeyPoints: true, deductions: [] },
    { releasePolicy: "ALWAYS" },
  );
  const [student] = room.students;
  await room.teacher.reaches(student.id, "GRADED");
  await makeFirstVerdictsSure(school.app);
  const { points } = (await student.read(student.id, FEEDBACK)).grade;
  expect(points).toBeGreaterThanOrEqual(2);
  expect((await partFor(student)).feedback.earned).toMatchObject([{ text: "The axis is tilted" }]);
  await school.app.db
    .$executeRaw`UPDATE "Prediction" SET explanation = jsonb_set(explanation, '{keyPoints,0,met}', 'false')`;
  expect(JSON.stringify((await partFor(student)).feedback)).not.toContain("The axis is tilted");

  const criteria = ["Facts", "Style"].map((name) => ({ name, scale: { max: 3 } }));
  const other = await openRoom(
    [GOOD],
    { criteria, keyPoints: [], deductions: [] },
    { releasePolicy: "ALWAYS" },
  );
  const { grade } = await until(
    () => other.students[0].read(other.students[0].id, FEEDBACK),
    (work) => work.grade,
  );
  expect(grade.parts[0].feedback).toMatchObject({
    author: "MODEL",
    criteria: [],
    nextStep: expect.any(String),
  });
  expect(JSON.stringify(grade)).not.toMatch(/Facts|Style/);
});

test("a score that leaves no room for a deduction that the model found is not released", async () => {
  const room = await openRoom([GOOD, GOOD.replace("its", "the")]);
  const [faulty, sound] = room.students;
  for (const { answerId } of room.students) {
    const points = { [room.distance]: Number(answerId === faulty.answerId) };
    await school.app.db.prediction.updateMany({
      where: { answerId },
      data: { score: 3, points, flags: [] },
    });
  }
  const ids = [faulty.id, sound.id];
  await school.app.db.assignment.update({
    where: { id: room.assignment.id },
    data: { releasePolicy: "ALWAYS" },
  });
  await school.app.db.$transaction((tx) => settleSubmissions(school.app, tx, ids));
  const states = await Promise.all(ids.map(async (id) => (await room.teacher.read(id)).state));
  expect(states).toEqual(["WAITING", "GRADED"]);
});
