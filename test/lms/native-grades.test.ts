import { describe, expect, test } from "vitest";
import { connectApi } from "../../src/activities/connect.js";
import { credentialsIn, openNativeClass } from "./native-class.js";
import { runTool } from "./running-tool.js";
import { ANSWER, eventually, QUESTION } from "./session.js";

const { server, schools } = await runTool({ COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1" });
const DIALECTS = ["moodle", "canvas"] as const;
for (const dialect of DIALECTS) {
  const platform = await server.app.db.platform.findFirstOrThrow({ where: { dialect } });
  await connectApi(server.app, platform, credentialsIn(schools[dialect].lms, server.url));
}

describe.each(DIALECTS)("in %s's own assignment", (dialect) => {
  const { lms } = schools[dialect];
  const newClass = () => openNativeClass(schools[dialect]);

  test("a model's grade goes back under a rubric, and claims no verdict on a criterion", async () => {
    const { desk, add, join } = await newClass();
    const rubric = [
      { name: "Cause", scores: [0, 2, 5, 10] },
      { name: "Clarity", scores: [0, 1, 5] },
    ];
    const { activity, title, marks } = add({ description: QUESTION, rubric, points: 15 });
    await desk.take(title, { releasePolicy: "ALWAYS" });
    const [{ id }] = (await desk.assignment("questions { id }")).questions;
    await desk.session.run(
      "mutation ($id: ID!, $input: UpdateAssignmentInput!) { updateAssignment(id: $id, input: $input) { id } }",
      { id: desk.assignmentId, input: { questions: [{ id, references: [ANSWER] }] } },
    );
    const texts = [ANSWER, "Earth's axis is tilted.", "We are nearer to the Sun in summer."];
    const students = texts.map(() => join());
    students.forEach((student, place) => lms.own.handIn(activity, student, [texts[place]]));
    await desk.check();

    const share = { comment: expect.stringContaining("not a verdict on this criterion") };
    for (const student of students) {
      const { grade, deliveries } = await desk.workOf(student);
      const [{ score, criteria }] = marks(student);
      expect(deliveries).toMatchObject([{ state: "DELIVERED" }]);
      expect(score).toBeCloseTo(grade.points);
      expect(Object.values(criteria)).toMatchObject(dialect === "moodle" ? [share, share] : []);
    }
    expect(marks(students[0])[0].score).toBeGreaterThan(0);
  });

  test("new work that earns the same mark is graded again, once", async () => {
    const { desk, add } = await newClass();
    const { activity, title, students, marks } = add({}, ["First try."]);
    const [student] = students;
    await desk.take(title);
    await desk.grade(student, 5);
    lms.own.handIn(activity, student, ["Second try."]);
    await desk.check();
    await desk.grade(student, 5);
    await desk.grade(student, 5);
    expect(marks(student)[0].writes).toMatchObject([{ score: 5 }, { score: 5 }]);
  });

  test("sent grades follow new points, and a teacher's edit is still a conflict", async () => {
    const { desk, add, teacher } = await newClass();
    const { activity, title, students, marks, scores } = add({}, ["One."], ["Two."], ["Three."]);
    const [, edited, rescaled] = students;
    await desk.take(title);
    for (const student of students) await desk.grade(student, 4);
    activity.points = 20;
    lms.own.grade(activity, edited, teacher, 5);
    marks(rescaled)[0].score = 8;
    await desk.check();
    await desk.change("takeActivityChanges", "{ id }");
    await eventually(async () => {
      const grades = (await desk.work()).map(({ grade }) => grade.points);
      expect(grades).toEqual([8, 8, 8]);
    });
    const states = [];
    for (const student of students) {
      states.push((await desk.session.outcome((await desk.workOf(student)).id)).state);
    }
    expect(states).toEqual(["DELIVERED", "CONFLICT", "DELIVERED"]);
    expect(scores()).toEqual([8, 5, 8]);

    lms.own.grade(activity, rescaled, teacher, 4);
    expect((await desk.grade(rescaled, 9)).state).toBe("CONFLICT");
  });

  test("files that always fail hold up no later work, and a failing LMS is left alone", async () => {
    const { desk, add, join } = await newClass();
    const { activity, title } = add();
    const essay = { name: "essay.txt", bytes: Buffer.from(ANSWER) };
    for (let count = 0; count < 6; count++) lms.own.handIn(activity, join(), [""], [essay]);
    lms.own.handIn(activity, join(), ["Typed."]);
    lms.chooseFault = ({ service }) => (service === "file" ? "error" : undefined);
    const problem = { message: expect.any(String) };
    expect(await desk.take(title)).toMatchObject({ found: 7, remaining: 6, problem });
    expect(await desk.work()).toMatchObject([{ answers: [{ text: "Typed." }] }]);

    let fetched = 0;
    lms.chooseFault = ({ service }) => {
      if (service === "file") fetched++;
      return fetched > 0 ? "error" : undefined;
    };
    await desk.check();
    lms.chooseFault = () => undefined;
    expect(fetched).toBe(5);
  });
});
