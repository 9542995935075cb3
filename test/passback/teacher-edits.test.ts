import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { resolveConflict } from "../../src/passback/delivery-actions.js";
import { DIALECTS, startLtiTool, type LtiTool } from "../support/lti-tool.js";
import { openClassroom, type Room } from "./classroom.js";

let comarker: LtiTool;
beforeAll(async () => {
  comarker = await startLtiTool();
});
afterEach(() => comarker.resetClock());
afterAll(() => comarker.close());

describe.each(DIALECTS)("in %s", (dialect) => {
  let room: Room;
  beforeAll(async () => {
    room = await openClassroom(comarker, dialect, { lineItem: { scoreMaximum: 50 } });
  });

  async function studentInConflict() {
    const student = await room.addStudent();
    await student.grade(7);
    await room.deliver();
    room.lms.editGrade(room.activity, student.user, 45);
    await student.grade(6);
    await room.deliver();
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    return student;
  }

  test("a kept LMS grade is protected from the next regrade and from a withdrawal", async () => {
    const student = await studentInConflict();
    await resolveConflict(comarker.app, (await student.latest()).id, "LMS");
    for (const change of [() => student.grade(5), student.withdraw]) {
      await change();
      await room.deliver();
      expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    }
    expect(student.cell().score).toBe(45);
  });

  test("choosing ours does not cover an edit that the instructor has not seen", async () => {
    const student = await studentInConflict();
    await resolveConflict(comarker.app, (await student.latest()).id, "COMARKER");
    room.lms.editGrade(room.activity, student.user, 50);
    await room.deliver();
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 10 });
  });

  test("a conflict that a newer grade replaced cannot be resolved", async () => {
    const student = await studentInConflict();
    const { id } = await student.latest();
    await student.grade(9);
    await expect(resolveConflict(comarker.app, id, "COMARKER")).rejects.toMatchObject({
      code: "CONFLICT",
    });
    await room.deliver();
    expect((await student.latest()).state).toBe("DELIVERED");
  });

  test("a third of the points, and a later change of the points, are scaled to the column", async () => {
    const student = await room.addStudent();
    await student.grade(1, undefined, 3);
    await room.deliver();
    student.cell().score = 16.67;
    await student.grade(15, undefined, 20);
    await room.deliver();
    expect(student.cell().score).toBe(37.5);
  });

  test("a cell that a teacher emptied is filled only when the instructor says so", async () => {
    const student = await room.addStudent();
    await student.grade(7);
    await room.deliver();
    room.lms.excuse(room.activity, student.user);
    await student.submit();
    await student.report();
    await student.grade(6);
    await room.deliver();
    expect(student.cell()).toMatchObject({ score: null, excused: true });
    const conflict = await student.latest();
    expect(conflict).toMatchObject({ state: "CONFLICT", cause: "EMPTIED_IN_LMS", lmsPoints: null });

    student.cell().overridden = false;
    await resolveConflict(comarker.app, conflict.id, "COMARKER");
    // Moodle refuses a score in the second of the excusal, whose time it does not tell.
    await room.deliverAll();
    expect(student.cell().score).toBe(30);
  });

  test("a teacher's own grade that gave way to an excusal is not filled in either", async () => {
    const student = await room.addStudent();
    room.lms.editGrade(room.activity, student.user, 45);
    await student.report();
    await room.deliver();
    room.lms.excuse(room.activity, student.user);
    await student.grade(6);
    await room.deliver();
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", cause: "EMPTIED_IN_LMS" });
  });

  test("a comment has nothing that HTML would read, and is known again after a lost reply", async () => {
    const student = await room.addStudent();
    const comment = "Is a<b, or <img src=x onerror=alert(1)></b><!-- 1 < 2 &lt; 3? See /?a=1&b=2";
    await student.grade(7, "First.");
    await room.deliver();
    await student.grade(7, comment);
    room.lms.failNext("score", "dropReply");
    await room.deliverAll();
    const sent = student.cell().comments.at(-1)!;
    expect(sent).not.toMatch(/<[a-z/!?]|&\w+;/i);
    expect(sent.replace(/\p{Default_Ignorable_Code_Point}/gu, "")).toBe(comment);
    expect(sent).toContain("/?a=1&b=2");
    expect(student.posts()).toHaveLength(2);
  });

  test("reporting a second attempt neither erases nor replaces the first one's grade", async () => {
    const student = await room.addStudent();
    await student.grade(8);
    await student.submit();
    await student.report();
    await room.deliver();
    expect(student.cell().score).toBe(40);
  });
});

describe("in Moodle", () => {
  test("an override that outlasts our grade stays a conflict until it is cleared", async () => {
    const room = await openClassroom(comarker, "moodle");
    const student = await room.addStudent();
    room.lms.editGrade(room.activity, student.user, 9);
    await student.grade(6);
    await room.deliver();
    await resolveConflict(comarker.app, (await student.latest()).id, "COMARKER");
    await room.deliver();
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", cause: "OVERRIDDEN_IN_LMS" });

    student.cell().overridden = false;
    await resolveConflict(comarker.app, (await student.latest()).id, "COMARKER");
    await room.deliver();
    expect(student.cell().score).toBe(6);
    expect((await student.latest()).state).toBe("DELIVERED");
  });
});

describe("in Canvas, after the due date", () => {
  const openLateRoom = () =>
    openClassroom(comarker, "canvas", { dueAt: new Date(Date.now() - 60_000) });

  test("a late deduction is no conflict, even when the reply that carried it was lost", async () => {
    const room = await openLateRoom();
    room.course.latePolicy = { percentPerDay: 10 };
    const student = await room.addStudent();
    await student.grade(8, "Good.");
    room.lms.failNext("score", "dropReply");
    await room.deliverAll();
    await student.grade(6, "Less good.");
    await room.deliverAll();
    expect(student.cell()).toMatchObject({ score: 5, comments: ["Good.", "Less good."] });
  });

  test.each([0, 4])("a teacher's %d for all who are missing is a conflict", async (score) => {
    const room = await openLateRoom();
    const student = await room.addStudent();
    const classmates = [1, 2].map(() => room.lms.addUser({ course: room.course }));
    for (const user of [student.user, ...classmates])
      room.lms.editGrade(room.activity, user, score);
    await student.report();
    await room.deliver();
    await student.grade(8);
    await room.deliver();
    expect(student.cell().score).toBe(score);
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: score });
  });

  test("a lower score that a teacher gives late work after a lost reply is a conflict", async () => {
    const room = await openLateRoom();
    const student = await room.addStudent();
    await student.grade(8, "Good.");
    room.lms.failNext("score", "dropReply");
    await room.deliver();
    room.lms.editGrade(room.activity, student.user, 3);
    await student.grade(9);
    await room.deliverAll();
    expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 3 });
  });

  test("a teacher's own score is kept, as is a zero given after the work came in", async () => {
    const room = await openLateRoom();
    const [early, zeroed] = [await room.addStudent(), await room.addStudent()];
    room.lms.editGrade(room.activity, early.user, 4);
    await zeroed.report();
    await room.deliver();
    room.lms.editGrade(room.activity, zeroed.user, 0);
    await early.grade(8);
    await zeroed.grade(8);
    await room.deliver();
    expect(await early.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 4 });
    expect(await zeroed.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 0 });
  });
});

test("in Canvas, a teacher's 80 of 100 is still that, and still counts, after a new attempt", async () => {
  const room = await openClassroom(comarker, "canvas", { lineItem: { scoreMaximum: 100 } });
  const student = await room.addStudent();
  await student.grade(5);
  await room.deliver();
  room.lms.editGrade(room.activity, student.user, 80);
  await student.submit();
  await student.report();
  await room.deliver();
  await student.grade(6);
  await room.deliver();
  expect(await student.latest()).toMatchObject({ state: "CONFLICT", lmsPoints: 8 });
  expect(student.cell()).toMatchObject({ score: 80, progress: "FullyGraded" });
});
