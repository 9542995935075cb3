import { beforeAll, describe, expect, test, vi } from "vitest";
import { SEASONS } from "../support/classroom.js";
import { GOOD, POOR, QUESTION, until, useSchool } from "../support/school.js";

const school = useSchool();
let platform;
beforeAll(async () => {
  platform = await school.register();
});

async function submitted(settings, text = GOOD) {
  const room = await school.classroom(platform, settings);
  const student = await room.join();
  const id = await student.submit(room.assignment, text);
  return { ...room, student, id, work: await room.teacher.scored(id) };
}

describe("the release policy", () => {
  test("ALWAYS sends the score of a model with no marks, and says who gave it", async () => {
    const { student, id, work, gradebook } = await submitted({ releasePolicy: "ALWAYS" });
    const { score } = work.answers[0].prediction;
    expect(await student.readOwn(id)).toMatchObject({
      state: "GRADED",
      counts: true,
      grade: { points: score, maxPoints: 3, parts: [{ givenBy: "MODEL" }] },
    });
    expect((await gradebook(student, score)).comments.join()).toContain("Marked by a model.");
  });

  test("a flagged answer waits for a person, and gets no automatic zero", async () => {
    const { work } = await submitted(
      { releasePolicy: "ALWAYS" },
      "qwrtz pxkcv zzkrf mnbvx lkjhg wqpzx",
    );
    expect(work).toMatchObject({
      state: "WAITING",
      grade: null,
      deliveries: [{ kind: "SUBMITTED" }],
    });
    expect(work.answers[0].prediction.flags).not.toEqual([]);
  });

  test("WHEN_CONFIDENT releases nothing under 20 marks, then releases what qualifies", async () => {
    const { teacher, assignment, id, work } = await submitted({ confidenceThreshold: 0 });
    expect(work).toMatchObject({
      state: "WAITING",
      answers: [{ prediction: { needsReview: true } }],
    });
    const question = `{ question(id: "${assignment.questions[0].id}") { progress { marksWanted } } }`;
    expect((await teacher.one(question)).progress.marksWanted).toBe(20);

    await teacher.addExamples(assignment, SEASONS.examples.slice(0, 30));
    await teacher.run(`mutation { trainModel(assignmentId: "${assignment.id}") { id } }`);
    expect((await teacher.reaches(id, "GRADED")).grade.parts[0].givenBy).toBe("MODEL");
  });

  test("AFTER_REVIEW waits, and a bulk release sends what its preview showed", async () => {
    const { teacher, student, assignment, id, work, gradebook } = await submitted({
      releasePolicy: "AFTER_REVIEW",
    });
    const release = (input) =>
      teacher.change(
        "releaseGrades",
        "ReleaseInput",
        { assignmentId: assignment.id, ...input },
        "leftWaiting releases { points submission { id } }",
      );
    expect(await release({ minConfidence: 1 })).toEqual({ leftWaiting: 1, releases: [] });

    const { score } = work.answers[0].prediction;
    const preview = await release({ dryRun: true });
    expect(preview).toEqual({ leftWaiting: 0, releases: [{ points: score, submission: { id } }] });
    expect((await teacher.read(id)).state).toBe("WAITING");
    const asShown = (points) => release({ previewed: [{ submissionId: id, points }] });
    expect(await asShown(score - 1)).toEqual({ leftWaiting: 1, releases: [] });
    expect(await asShown(score)).toEqual(preview);
    await gradebook(student, score);
    expect(
      await school.app.db.example.count({ where: { questionId: assignment.questions[0].id } }),
    ).toBe(0);
  });

  test("an answer that is drawn for a blind check is left out of a bulk release", async () => {
    vi.spyOn(school.app, "draw").mockReturnValue(0);
    const { teacher, assignment } = await submitted({ releasePolicy: "AFTER_REVIEW" });
    const input = { assignmentId: assignment.id };
    expect(await teacher.change("releaseGrades", "ReleaseInput", input, "leftWaiting")).toEqual({
      leftWaiting: 1,
    });
  });

  test("with nothing to score from, the answer goes to the instructor", async () => {
    const { work } = await submitted({
      releasePolicy: "ALWAYS",
      questions: [{ ...QUESTION, references: [] }],
    });
    expect(work).toMatchObject({
      state: "WAITING",
      answers: [{ prediction: null, scoringError: "NOTHING_TO_SCORE_FROM" }],
    });
  });

  test("a held grade is released when the due date comes", async () => {
    const dueAt = new Date(Date.now() + 3_600_000);
    const { teacher, student, activity, id, gradebook } = await submitted({
      releasePolicy: "ALWAYS",
      holdUntilDue: "GRADES",
      dueAt,
    });
    await teacher.mark(id, 2);
    expect(await student.readOwn(id)).toMatchObject({ state: "HELD", grade: null });
    activity.dueAt = new Date(Date.now() + 2_000);
    await school.launch(platform.lms, { user: teacher.user, activity });
    await gradebook(student, 2);
  });

  test("held reasons reach neither the student nor the gradebook", async () => {
    const dueAt = new Date(Date.now() + 3_600_000);
    const { teacher, student, id, work, gradebook } = await submitted({
      releasePolicy: "AFTER_REVIEW",
      holdUntilDue: "REASONS",
      dueAt,
    });
    const { score } = work.answers[0].prediction;
    await teacher.mark(id, score, { comment: "It is the tilt." });
    expect((await student.readOwn(id)).grade.parts).toEqual([
      { score, givenBy: "PERSON", comment: null, explanation: null },
    ]);
    expect((await teacher.read(id)).grade.parts[0].comment).toBe("It is the tilt.");
    expect((await gradebook(student, score)).comments).toEqual(["Marked by your instructor."]);
  });
});

describe("marks", () => {
  test("a mark replaces the model's grade, and an undo brings it back", async () => {
    const { teacher, student, id, work, gradebook } = await submitted({ releasePolicy: "ALWAYS" });
    const marked = await teacher.mark(id, 0.5, { comment: "Say more." });
    expect((await student.readOwn(id)).grade.parts).toEqual([
      { score: 0.5, givenBy: "PERSON", comment: "Say more.", explanation: null },
    ]);
    await gradebook(student, 0.5);

    await teacher.undo(marked);
    await gradebook(student, work.grade.points);
    const { grades } = await teacher.read(id);
    expect(grades.map(({ points }) => points)).toEqual([work.grade.points, 0.5, work.grade.points]);
  });

  test("undoing the mark that released a grade takes the grade and the example back", async () => {
    const { teacher, student, id, work, gradebook } = await submitted({
      releasePolicy: "AFTER_REVIEW",
    });
    const examples = () =>
      school.app.db.example.findMany({ where: { answerId: work.answers[0].id } });
    await teacher.mark(id, 0);
    const second = await teacher.mark(id, 1);
    expect(await examples()).toMatchObject([{ score: 1, text: GOOD }]);
    const first = await teacher.undo(second);
    expect(await examples()).toMatchObject([{ score: 0 }]);
    await gradebook(student, 0);

    await teacher.undo(first);
    expect(await student.readOwn(id)).toMatchObject({ state: "WAITING", grade: null });
    expect(await examples()).toEqual([]);
    await gradebook(student, null);
  });

  test("of two markers at once, one wins and the other is told", async () => {
    const { teacher, id, work } = await submitted({ releasePolicy: "AFTER_REVIEW" });
    const answers = [{ id: work.answers[0].id, revision: work.answers[0].revision }];
    const results = await Promise.allSettled(
      [1, 2].map((score) => teacher.change("markAnswers", "MarkInput", { answers, score })),
    );
    expect(results.map(({ status, reason }) => reason?.code ?? status).sort()).toEqual([
      "CONFLICT",
      "fulfilled",
    ]);
    expect((await teacher.read(id)).grades).toHaveLength(1);
  });

  test("a withdrawn grade leaves the gradebook until it is restored", async () => {
    const { teacher, student, assignment, id, work, gradebook } = await submitted({
      releasePolicy: "ALWAYS",
    });
    await gradebook(student, work.grade.points);
    await teacher.run(`mutation { withdrawGrade(submissionId: "${id}") { id } }`);
    await teacher.update(assignment.id, { releasePolicy: "AFTER_REVIEW" });
    await gradebook(student, null);
    expect(await student.readOwn(id)).toMatchObject({ state: "WITHDRAWN", grade: null });
    await teacher.undo(await teacher.mark(id, 1));
    expect(await student.readOwn(id)).toMatchObject({ state: "WITHDRAWN", grade: null });
    await teacher.run(`mutation { restoreGrade(submissionId: "${id}") { id } }`);
    await gradebook(student, work.grade.points);
  });

  test("a grade released while the link showed other content arrives when it is back", async () => {
    const { teacher, student, activity, id, gradebook } = await submitted({
      releasePolicy: "AFTER_REVIEW",
    });
    const { custom } = activity;
    const relaunch = () => school.launch(platform.lms, { user: teacher.user, activity });
    activity.custom = { ...custom, comarker_assignment: (await teacher.create()).id };
    await relaunch();
    await teacher.mark(id, 2);
    activity.custom = custom;
    await relaunch();
    await gradebook(student, 2);
  });

  test("a copy from an earlier term keeps its hold and its pause, and is not its author's to read", async () => {
    const { teacher, activity, assignment } = await school.classroom(platform, {
      releasePolicy: "ALWAYS",
      holdUntilDue: "GRADES",
      dueAt: "2020-01-01T00:00:00Z",
    });
    const { id: originalId } = assignment.questions[0];
    await school.app.db.question.update({
      where: { id: originalId },
      data: { releasePausedAt: new Date() },
    });
    const course = platform.lms.addCourse();
    const link = platform.lms.addActivity({
      ...activity,
      course,
      dueAt: undefined,
      lineItem: activity.column,
    });
    const openAs = (role) =>
      school.launch(platform.lms, { user: platform.lms.addUser({ course, role }), activity: link });
    const [successor, student] = [await openAs("instructor"), await openAs("learner")];
    const {
      nodes: [copy],
    } = await successor.one(
      "{ assignments { nodes { id dueAt holdUntilDue questions { id releasePausedAt } } } }",
    );
    expect(copy).toMatchObject({
      dueAt: null,
      holdUntilDue: "GRADES",
      questions: [{ releasePausedAt: expect.any(String) }],
    });

    const id = await student.submit(copy, GOOD);
    await successor.mark(id, 3);
    expect((await successor.read(id)).state).toBe("HELD");
    await expect(
      teacher.create({ questions: [{ reuse: copy.questions[0].id }] }),
    ).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  test("a quiz is graded once every answer is settled, by points and by criteria", async () => {
    const criteria = [
      { name: "Facts", scale: { max: 2 } },
      { name: "Clarity", scale: { max: 2, step: 0.5 } },
    ];
    const questions = [
      { ...QUESTION, points: 6 },
      { ...QUESTION, scale: undefined, criteria },
    ];
    const { teacher, join, assignment, gradebook } = await school.classroom(platform, {
      releasePolicy: "AFTER_REVIEW",
      questions,
    });
    const student = await join();
    const answers = assignment.questions.map(({ id }) => ({ questionId: id, text: GOOD }));
    const id = await student.submit(assignment, undefined, { answers });
    await teacher.reaches(id, "WAITING");
    await teacher.mark(id, 2);
    expect((await student.readOwn(id)).grade).toBeNull();

    const facts = { name: "Facts", score: 2 };
    await expect(teacher.mark(id, null, { criteria: [facts] }, 1)).rejects.toThrow("Clarity");
    await teacher.mark(id, null, { criteria: [facts, { name: "Clarity", score: 0.5 }] }, 1);
    expect((await student.readOwn(id)).grade).toMatchObject({ points: 6.5, maxPoints: 10 });
    await gradebook(student, 6.5);
  });

  test("the gradebook follows the attempt that counts", async () => {
    const { teacher, student, assignment, id, gradebook } = await submitted({
      releasePolicy: "AFTER_REVIEW",
      maxAttempts: 3,
    });
    await teacher.mark(id, 2);
    await teacher.mark(await student.submit(assignment, GOOD), 3);
    await teacher.mark(await student.submit(assignment, POOR), 1);
    await gradebook(student, 1);
    for (const [countedAttempt, score] of [
      ["BEST", 3],
      ["FIRST", 2],
    ]) {
      await teacher.update(assignment.id, { countedAttempt });
      await gradebook(student, score);
    }
    expect((await student.readOwn(id)).counts).toBe(true);
  });
});

describe("the instructor's day", () => {
  test("the queue puts appeals first, groups like answers and offers earlier comments", async () => {
    const { teacher, student, join, assignment, id } = await submitted({ releasePolicy: "ALWAYS" });
    await teacher.update(assignment.id, { releasePolicy: "AFTER_REVIEW" });
    const others = [];
    for (const text of [POOR, POOR, POOR.slice(0, -1)])
      others.push(await (await join()).submit(assignment, text));
    await Promise.all(others.map(teacher.scored));
    await teacher.mark(others[0], 0, { comment: "Distance is not the cause." });
    const questionId = assignment.questions[0].id;
    await school.app.db.answer.updateMany({ where: { questionId }, data: { blind: false } });
    const appeal = await student.one(`mutation { openAppeal(submissionId: "${id}") { id } }`);

    const { markingQueue } = await teacher.one(
      `{ question(id: "${questionId}") { markingQueue { reason answer { text suggestedComments } alike { text } } } }`,
    );
    expect(markingQueue).toMatchObject([
      { reason: "APPEAL", answer: { text: GOOD } },
      {
        reason: "REVIEW",
        answer: { suggestedComments: ["Distance is not the cause."] },
        alike: [{ text: POOR.slice(0, -1) }],
      },
    ]);
    await teacher.run(`mutation { resolveAppeal(id: "${appeal.id}", reply: "It stands.") { id } }`);
    expect((await student.read(id, "appeals { reply }")).appeals).toEqual([
      { reply: "It stands." },
    ]);
  });

  test("the blind sample is kept for last until the model is sure of it", async () => {
    const key = await school.key();
    const assignment = await key.create({ releasePolicy: "AFTER_REVIEW" });
    const ids = [];
    for (const { text } of SEASONS.examples.slice(0, 7))
      ids.push(await key.submit(assignment, text, { student: text }));
    await Promise.all(ids.map(key.scored));
    const { db } = school.app;
    const questionId = assignment.questions[0].id;
    await db.answer.updateMany({ where: { questionId }, data: { blind: false } });
    const [sure, unscored, unsure] = ids.map((submissionId) => ({ submissionId }));
    await db.answer.updateMany({ where: { OR: [sure, unscored, unsure] }, data: { blind: true } });
    await db.answer.updateMany({ where: unscored, data: { predictionId: null } });
    await db.prediction.updateMany({ where: { answer: sure }, data: { needsReview: false } });

    const { markingQueue } = await key.one(
      `{ question(id: "${questionId}") { markingQueue { answer { submission { id } } } } }`,
    );
    const order = markingQueue.map(({ answer }) => answer.submission.id);
    expect(ids.slice(0, 3).map((id) => order.indexOf(id))).toEqual([3, 5, 6]);
  });

  test("automatic release pauses when blind marks disagree with the model", async () => {
    const key = await school.key();
    const assignment = await key.create({ confidenceThreshold: 0.5 });
    const questionId = assignment.questions[0].id;
    const texts = Array.from({ length: 12 }, (_, day) => `on day ${day + 1} of winter.`);
    await key.addExamples(
      assignment,
      texts.flatMap((end) => [
        { text: `${GOOD} So it is ${end}`, score: 3 },
        { text: `${POOR} So it is ${end}`, score: 0 },
      ]),
    );
    await key.run(
      `mutation { pinModel(questionId: "${questionId}", modelId: "${(await key.one(`{ scoreText(assignmentId: "${assignment.id}", text: "tilt") { model { id } } }`)).model.id}") { id } }`,
    );
    const ids = [];
    for (const student of ["a", "b", "c", "d"])
      ids.push(await key.submit(assignment, POOR, { student }));
    await Promise.all(ids.map((id) => key.reaches(id, "GRADED")));
    await school.app.db.answer.updateMany({ where: { questionId }, data: { blind: true } });
    for (const id of ids) await key.mark(id, 2);

    const question = await key.one(
      `{ question(id: "${questionId}") { releasePausedAt blindChecks { count agreed } } }`,
    );
    expect(question).toEqual({
      releasePausedAt: expect.any(String),
      blindChecks: { count: 4, agreed: 0 },
    });
    const next = await key.submit(assignment, POOR, { student: "e" });
    expect((await key.scored(next)).state).toBe("WAITING");
    await key.run(`mutation { resumeAutomaticRelease(questionId: "${questionId}") { id } }`);
    await key.reaches(next, "GRADED");
  });

  test("a new scale regrades the class, carries marks over and rescores what waits", async () => {
    const { teacher, student, join, assignment, id } = await submitted({
      releasePolicy: "AFTER_REVIEW",
    });
    await teacher.mark(id, 3);
    const waiting = await (await join()).submit(assignment, GOOD.replace("a while", "some months"));
    await teacher.scored(waiting);
    const [question] = assignment.questions;
    await teacher.update(assignment.id, {
      questions: [{ ...question, scale: { max: 30, step: 10 } }],
    });

    await until(
      () => teacher.read(waiting),
      ({ answers }) =>
        answers[0].prediction.model.questionVersion === 2 && answers[0].prediction.score >= 10,
    );
    expect((await teacher.read(id)).answers[0].mark.score).toBe(30);
    const history = "answers { question { version earlierVersions { version scale { max } } } }";
    expect((await teacher.read(id, history)).answers[0].question).toEqual({
      version: 2,
      earlierVersions: [{ version: 1, scale: { max: 3 } }],
    });
    await until(
      () => student.readOwn(id),
      ({ grade }) => grade.points === 30 && grade.maxPoints === 30,
    );
    await expect(teacher.update(assignment.id, { questions: [QUESTION] })).rejects.toMatchObject({
      code: "CONFLICT",
    });
  });

  test("the overview, the export and the audit trail tell the same story", async () => {
    const { teacher, student, join, assignment, id, gradebook } = await submitted(
      { releasePolicy: "AFTER_REVIEW" },
      "=1+1 is the tilt",
    );
    await join({ name: "Student 2" });
    await teacher.mark(id, 1);
    await until(
      () => teacher.read(id),
      ({ deliveries }) => deliveries.at(-1).state === "DELIVERED",
    );
    await gradebook(student, 1);
    const { overview, students, auditTrail } =
      await teacher.one(`{ assignment(id: "${assignment.id}") {
      overview { students studentsSubmitted distribution { points count } deliveries { state count } }
      students(submitted: false) { nodes { student { name } } } auditTrail { nodes { action } } } }`);
    expect(overview).toEqual({
      students: 2,
      studentsSubmitted: 1,
      distribution: [{ points: 1, count: 1 }],
      deliveries: [{ state: "DELIVERED", count: 1 }],
    });
    expect(students.nodes).toEqual([{ student: { name: "Student 2" } }]);
    expect(auditTrail.nodes.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["ANSWER_MARKED", "GRADE_RELEASED"]),
    );
    const { base64 } = await teacher.one(
      `{ exportGrades(assignmentId: "${assignment.id}", format: CSV) { base64 } }`,
    );
    expect(Buffer.from(base64, "base64").toString()).toMatch(
      /GRADED,.*,1,3,"?'=1\+1 is the tilt"?,1,person/,
    );
  });
});
