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

  test.each([0, 4])("a missing-work score of %d is replaced by the grade", async (score) => {
    const room = await openLateRoom();
    const student = await room.addStudent();
    room.lms.addUser({ course: room.course });
    room.lms.addUser({ course: room.course });
    room.lms.applyMissingPolicy(room.activity, score);
    await student.report();
    await room.deliver();
    expect(student.cell().score).toBe(score);
    await student.grade(8);
    await room.deliver();
    expect(student.cell().score).toBe(8);
    expect(student.cell().attempts).toHaveLength(1);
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
