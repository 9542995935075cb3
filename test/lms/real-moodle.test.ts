/** Runs only when it is given a Moodle. Each test goes on from where the one before left the site. */
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkPlatforms } from "../../src/platforms/checks.js";
import { createInvitation } from "../../src/platforms/invitations.js";
import type { RunningServer } from "../../src/server/server.js";
import { launchBrowser } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import {
  allowTool,
  createAccount,
  createCourse,
  deleteTool,
  enrol,
  registerTool,
} from "./real-moodle/administration.js";
import type { Account } from "./real-moodle/administration.js";
import { MoodleUser } from "./real-moodle/moodle-user.js";
import {
  importCourse,
  openActivity,
  openGradeAnalysis,
  overrideGrade,
  readGrade,
  saveActivity,
  selectContent,
} from "./real-moodle/teaching.js";
import { QUESTION, Session } from "./session.js";
import { fillNewAssignment, submitAnswer } from "./tool-pages.js";

const { MOODLE_URL = "", MOODLE_ADMIN_USER = "admin", MOODLE_ADMIN_PASSWORD = "" } = process.env;
const site = MOODLE_URL.replace(/\/+$/, "");
const STUDENT_ANSWER =
  "Earth's axis is tilted, so each hemisphere leans towards the Sun for part of the year.";

describe.runIf(site)("a real Moodle", { timeout: 400_000 }, () => {
  let server: RunningServer;
  let browser: Browser;
  let admin: MoodleUser, teacher: MoodleUser, student: MoodleUser;
  let teacherAccount: Account, studentAccount: Account;
  let courseId: string, toolId: string, submissionId: string;
  let marker: Session;
  let restoreSettings: () => Promise<void>;

  const gradebook = (course = courseId) => readGrade(teacher, course, studentAccount);

  /** Opens the course's activity in the browser, and takes the session that the launch gave. */
  async function launch(user: MoodleUser, course: string) {
    const launched = user.page.waitForResponse(`${server.url}/lti/launch`);
    const frame = await openActivity(user, course);
    return { frame, session: new Session((await launched).headers().location ?? server.url) };
  }

  async function handIn(course: string): Promise<string> {
    const { frame, session } = await launch(student, course);
    await submitAnswer(frame, STUDENT_ANSWER);
    await frame.getByRole("heading", { name: "Waiting for your instructor" }).waitFor();
    return (await session.assignment("myWork { submissions { id } }")).myWork.submissions[0].id;
  }

  async function newCourse(title: string): Promise<string> {
    const id = await createCourse(admin, title);
    await enrol(admin, id, teacherAccount, "teacher");
    await enrol(admin, id, studentAccount, "student");
    return id;
  }

  beforeAll(async () => {
    server = await startTestServer({ COMARKER_PRIVATE_LMS_HOSTS: new URL(site).hostname });
    browser = await launchBrowser();
    admin = await MoodleUser.logIn(browser, site, {
      username: MOODLE_ADMIN_USER,
      password: MOODLE_ADMIN_PASSWORD,
    });
    restoreSettings = await allowTool(admin, server.url);
    teacherAccount = await createAccount(admin, "Instructor 1");
    studentAccount = await createAccount(admin, "Student 1");
    courseId = await newCourse("Earth science");
    teacher = await MoodleUser.logIn(browser, site, teacherAccount);
    student = await MoodleUser.logIn(browser, site, studentAccount);
  }, 400_000);

  afterAll(async () => {
    if (toolId) await deleteTool(admin, toolId);
    await restoreSettings?.();
    await browser?.close();
    await server?.close();
  });

  test("registers by link, and gives a real token", async () => {
    toolId = await registerTool(admin, await createInvitation(server.app, { name: "Moodle" }));
    expect(await checkPlatforms(server.app)).toContainEqual(
      expect.objectContaining({ name: "Moodle", ok: true }),
    );
  });

  test("deep linking makes the activity and its column", async () => {
    const frame = await selectContent(teacher, courseId, toolId);
    await fillNewAssignment(frame);
    await frame.getByRole("button", { name: "Create assignment" }).click();
    await saveActivity(teacher);
    marker = (await launch(teacher, courseId)).session;
    expect(await marker.assignment("gradebookProblem { message } questions { text }")).toEqual({
      gradebookProblem: null,
      questions: [{ text: QUESTION }],
    });
  });

  test("waiting work shows no grade, and a mark reaches the gradebook", async () => {
    submissionId = await handIn(courseId);
    expect(await marker.outcome(submissionId)).toMatchObject({
      kind: "SUBMITTED",
      state: "DELIVERED",
    });
    expect(await gradebook()).toBeNull();
    await marker.grade(submissionId, 7, "Say why the light matters.");
    expect(await gradebook()).toBe(7);
  });

  test("of regrades in quick succession, the last stands", async () => {
    for (const score of [5, 6, 8]) await marker.mark(submissionId, score);
    await marker.outcome(submissionId);
    expect(await gradebook()).toBe(8);
  });

  test("a zero is a grade", async () => {
    await marker.grade(submissionId, 0);
    expect(await gradebook()).toBe(0);
  });

  test("a withdrawn grade leaves the gradebook, and comes back when it is restored", async () => {
    await marker.grade(submissionId, 4);
    await marker.withdraw(submissionId);
    expect((await marker.outcome(submissionId)).state).toBe("DELIVERED");
    expect(await gradebook()).toBeNull();
    await marker.restore(submissionId);
    await marker.outcome(submissionId);
    expect(await gradebook()).toBe(4);
  });

  test("a teacher's override is a conflict, and stays until it is lifted", async () => {
    await overrideGrade(teacher, courseId, studentAccount, 9);
    expect(await marker.grade(submissionId, 3)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    expect(await marker.resolveConflict(submissionId, "COMARKER")).toMatchObject({
      cause: "OVERRIDDEN_IN_LMS",
    });
    expect(await gradebook()).toBe(9);

    await overrideGrade(teacher, courseId, studentAccount, null);
    expect((await marker.resolveConflict(submissionId, "COMARKER")).state).toBe("DELIVERED");
    expect(await gradebook()).toBe(3);
  });

  test("the gradebook's grade analysis opens the student's answer", async () => {
    const frame = await openGradeAnalysis(teacher, courseId, studentAccount);
    expect(await frame.getByText(STUDENT_ANSWER).first().innerText()).toContain(STUDENT_ANSWER);
  });

  test("the roster shows who has not submitted", async () => {
    const absent = await createAccount(admin, "Student 2");
    await enrol(admin, courseId, absent, "student");
    expect(await marker.notSubmitted()).toEqual([{ externalId: absent.id, name: "Student 2" }]);
  });

  test("an unenrolled administrator is not taken for an instructor", async () => {
    const { session } = await launch(admin, courseId);
    expect((await session.viewer()).role).toBe("ADMINISTRATOR");
  });

  test("a copied course has the question and a column of its own, and no work", async () => {
    const copyId = await newCourse("Earth science, next term");
    await importCourse(teacher, courseId, copyId);
    const { session: copyMarker } = await launch(teacher, copyId);
    expect(await copyMarker.assignment("questions { text } submissions { totalCount }")).toEqual({
      questions: [{ text: QUESTION }],
      submissions: { totalCount: 0 },
    });
    await copyMarker.grade(await handIn(copyId), 10);
    expect([await gradebook(copyId), await gradebook()]).toEqual([10, 3]);
  });
});
