/** Runs only when it is given a Moodle. Each test goes on from where the one before left the site. */
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { moodle } from "../../lti/platforms/moodle.js";
import { checkPlatforms } from "../../src/platforms/checks.js";
import { createInvitation } from "../../src/platforms/invitations.js";
import { addPlatform } from "../../src/platforms/registry.js";
import { currentKey } from "../../src/runtime/lms/signing-keys.js";
import type { RunningServer } from "../../src/server/server.js";
import { launchBrowser } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import {
  allowing,
  createAccount,
  createCourse,
  enrol,
  readCallRules,
  ROLE_IDS,
  setCallRules,
  unenrol,
} from "./real-moodle/administration.js";
import type { Account, CallRules } from "./real-moodle/administration.js";
import {
  activateTool,
  deleteTool,
  registerByHand,
  registerByLink,
} from "./real-moodle/external-tools.js";
import type { ExternalTool } from "./real-moodle/external-tools.js";
import { MoodleUser } from "./real-moodle/moodle-user.js";
import { nativeWork } from "./real-moodle/native-work.js";
import { takePicture } from "./real-moodle/pictures.js";
import {
  editGrade,
  importCourse,
  openActivity,
  openGradeAnalysis,
  readFeedback,
  readGrade,
  readGradeHistory,
  saveActivity,
  selectContent,
  switchRole,
} from "./real-moodle/teaching.js";
import { eventually, QUESTION, Session } from "./session.js";
import { fillNewAssignment, press, shownGrade, submitAnswer } from "./tool-pages.js";

const { MOODLE_URL = "", MOODLE_ADMIN_USER = "admin", MOODLE_ADMIN_PASSWORD = "" } = process.env;
const site = MOODLE_URL.replace(/\/+$/, "");
const STUDENT_ANSWER =
  "Earth's axis is tilted, so each hemisphere leans towards the Sun for part of the year.";

describe.runIf(site)("a real Moodle", { timeout: 400_000 }, () => {
  let server: RunningServer;
  let browser: Browser;
  let admin: MoodleUser, teacher: MoodleUser, student: MoodleUser;
  let teacherAccount: Account, studentAccount: Account;
  let courseId: string, submissionId: string;
  let marker: Session;
  let ownRules: CallRules;
  const tools: ExternalTool[] = [];

  const gradebook = (course = courseId) => readGrade(teacher, course, studentAccount);

  /** Opens the course's activity in the browser, and takes the session that the launch gave. */
  async function launch(user: MoodleUser, course: string) {
    const launched = user.page.waitForResponse(`${server.url}/lti/launch`);
    const frame = await openActivity(user, course);
    return { frame, session: new Session((await launched).headers().location ?? server.url) };
  }

  async function handIn(course: string, user = student): Promise<string> {
    const { frame, session } = await launch(user, course);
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
    ownRules = await readCallRules(admin);
    await setCallRules(admin, allowing(server.url, ownRules));
    teacherAccount = await createAccount(admin, "Instructor 1");
    studentAccount = await createAccount(admin, "Student 1");
    courseId = await newCourse("Earth science");
    teacher = await MoodleUser.logIn(browser, site, teacherAccount);
    student = await MoodleUser.logIn(browser, site, studentAccount);
  }, 400_000);

  afterAll(async () => {
    for (const tool of tools) await deleteTool(admin, tool);
    if (ownRules) await setCallRules(admin, ownRules);
    await browser?.close();
    await server?.close();
  });

  test("registers by link, and gives a real token", async () => {
    const link = await createInvitation(server.app, { name: "Moodle" });
    const { tool, report } = await registerByLink(admin, link, "registered");
    tools.push(tool);
    expect(report).toContain("so grades can flow");
    await activateTool(admin, tool);
    expect(await checkPlatforms(server.app)).toContainEqual(
      expect.objectContaining({ name: "Moodle", ok: true }),
    );
  });

  test("deep linking makes the activity and its column", async () => {
    const frame = await selectContent(teacher, courseId, tools[0]!.id);
    await fillNewAssignment(frame);
    await frame.getByLabel("Title", { exact: true }).focus();
    await takePicture("select-content", teacher.page);
    await press(frame, "Create assignment");
    await saveActivity(teacher);
    marker = (await launch(teacher, courseId)).session;
    expect(await marker.assignment("gradebookProblem { message } questions { text }")).toEqual({
      gradebookProblem: null,
      questions: [{ text: QUESTION }],
    });
  });

  test("on a 1366×768 laptop the answer, the scores and Save are in view together", async () => {
    submissionId = await handIn(courseId);
    const before = teacher.page.viewportSize()!;
    await teacher.page.setViewportSize({ width: 1366, height: 650 });
    const frame = await openActivity(teacher, courseId);
    await press(frame, "Start marking");
    for (const part of [
      frame.getByRole("region", { name: "Answer" }).locator(".prose").first(),
      frame.getByRole("radiogroup", { name: "Score" }),
      frame.getByRole("button", { name: "Save and next" }),
    ]) {
      const shareInView = () =>
        part.evaluate(
          (element) =>
            new Promise((resolve) =>
              new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio)).observe(
                element,
              ),
            ),
        );
      await expect.poll(shareInView, { message: String(part) }).toBeGreaterThan(0.99);
    }
    await teacher.page.setViewportSize(before);
  });

  test("waiting work shows no grade, and a mark reaches the gradebook", async () => {
    expect(await marker.outcome(submissionId)).toMatchObject({
      kind: "SUBMITTED",
      state: "DELIVERED",
    });
    expect(await gradebook()).toBeNull();
    await marker.grade(submissionId, 7, "Say why the light matters.");
    expect(await gradebook()).toBe(7);
    expect(await readFeedback(teacher, courseId, studentAccount)).toContain(
      "Say why the light matters.",
    );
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
    await editGrade(teacher, courseId, studentAccount, { overridden: true, finalgrade: "9" });
    expect(await marker.grade(submissionId, 3)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    expect(await marker.resolveConflict(submissionId, "COMARKER")).toMatchObject({
      cause: "OVERRIDDEN_IN_LMS",
    });
    expect(await gradebook()).toBe(9);

    await editGrade(teacher, courseId, studentAccount, { overridden: false });
    expect((await marker.resolveConflict(submissionId, "COMARKER")).state).toBe("DELIVERED");
    expect(await gradebook()).toBe(3);
  });

  test("a locked grade stops with its cause, until it is unlocked and retried", async () => {
    await editGrade(teacher, courseId, studentAccount, { locked: true });
    expect(await marker.grade(submissionId, 2)).toMatchObject({
      state: "FAILED",
      cause: "GRADE_LOCKED",
    });
    await editGrade(teacher, courseId, studentAccount, { locked: false });
    await marker.retry(submissionId);
    expect(await gradebook()).toBe(2);
  });

  test("an unenrolled student's grade stops with its cause, until they are back", async () => {
    await unenrol(admin, courseId, studentAccount.id);
    expect(await marker.grade(submissionId, 3)).toMatchObject({
      state: "FAILED",
      cause: "NOT_GRADABLE",
    });
    await enrol(admin, courseId, studentAccount, "student");
    await marker.retry(submissionId);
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
    // By default Moodle enrols an administrator in a course that they create.
    await unenrol(admin, courseId, await admin.userId());
    const { session } = await launch(admin, courseId);
    expect((await session.viewer()).role).toBe("ADMINISTRATOR");
  });

  test("a non-editing teacher is an instructor", async () => {
    const account = await createAccount(admin, "Instructor 2");
    await enrol(admin, courseId, account, "nonEditingTeacher");
    const { session } = await launch(await MoodleUser.logIn(browser, site, account), courseId);
    expect((await session.viewer()).role).toBe("INSTRUCTOR");
  });

  test("a teacher who switches role can submit, and is given no grade", async () => {
    await switchRole(teacher, courseId, ROLE_IDS.student);
    const id = await handIn(courseId, teacher);
    await switchRole(teacher, courseId, "0");
    marker = (await launch(teacher, courseId)).session;
    expect(await marker.grade(id, 7)).toMatchObject({ state: "SKIPPED", cause: "PREVIEW" });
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
    expect([await readGradeHistory(teacher, copyId), await gradebook()]).toEqual([[10], 3]);
  });

  /** In a new course, with nobody marking. */
  async function expectModelsGradeThrough(tool: ExternalTool): Promise<void> {
    const course = await newCourse("Earth science, practice");
    const form = await selectContent(teacher, course, tool.id);
    await fillNewAssignment(form);
    await form.getByLabel("Release grades").selectOption("ALWAYS");
    await press(form, "Create assignment");
    await saveActivity(teacher);

    const frame = await openActivity(student, course);
    await submitAnswer(frame, STUDENT_ANSWER);
    const points = parseFloat(await shownGrade(frame));
    expect(points).toBeGreaterThan(0);
    await eventually(async () => expect(await gradebook(course)).toBe(points));
  }

  test("a model's grade goes from the submission to the gradebook", () =>
    expectModelsGradeThrough(tools[0]!));

  describe("that may not call the tool", () => {
    beforeAll(() => setCallRules(admin, { ...ownRules, allowedPorts: "443" }));

    test("registration says that grades cannot flow, and names the settings", async () => {
      const { tool, report } = await registerByLink(admin, await createInvitation(server.app));
      tools.push(tool);
      expect(report).toMatch(/grades cannot flow yet.*curlsecurityallowedport/s);
    });

    test("registration by hand, with a pasted key and no names, gets grades through", async () => {
      const tool = await registerByHand(
        admin,
        server.url,
        (await currentKey(server.app)).publicKey,
      );
      tools.push(tool);
      await addPlatform(server.app, {
        ...moodle.endpoints(site),
        name: "By hand",
        dialect: "moodle",
        clientId: tool.clientId,
        deployments: [tool.deploymentId],
      });
      await expectModelsGradeThrough(tool);
    });
  });
});

describe.runIf(site)("a real Moodle's own work", { timeout: 900_000 }, () => {
  nativeWork(site, { username: MOODLE_ADMIN_USER, password: MOODLE_ADMIN_PASSWORD });
});
