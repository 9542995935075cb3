/** Moodle's own assignments and quizzes. Each test makes its activity, so any can run alone. */
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CORE_FUNCTIONS } from "../../../lti/coursework/moodle/service.js";
import { packagePath } from "../../../models/package-root.js";
import { checkConnections, connectApi } from "../../../src/activities/connect.js";
import { createInvitation } from "../../../src/platforms/invitations.js";
import type { RunningServer } from "../../../src/server/server.js";
import { docx, pdf } from "../../files/sample-files.js";
import { launchBrowser } from "../../support/browser.js";
import { startTestServer } from "../../support/server.js";
import { Desk } from "../desk.js";
import { eventually, Session } from "../session.js";
import { press } from "../tool-pages.js";
import * as administration from "./administration.js";
import { activateTool, deleteTool, registerByLink } from "./external-tools.js";
import { type Login, MoodleUser } from "./moodle-user.js";
import * as own from "./own-activities.js";
import { takePicture } from "./pictures.js";
import { openActivity, saveActivity, selectContent } from "./teaching.js";
import * as services from "./web-services.js";

const CLASS_SIZE = 30;
const QUESTION = "Why does Earth have seasons?";
const answerOf = ({ name }) => `The axis is tilted, so the light is more direct, says ${name}.`;

const levels = (...scores: number[]) =>
  scores.map((score) => ({ score, definition: `Worth ${score}` }));
const RUBRIC = [
  { description: "Cause", levels: levels(0, 3, 6) },
  { description: "Clarity", levels: levels(0, 2, 4) },
];
const byRubric = (cause: number, clarity: number, comment?: string) => ({
  comment,
  criteria: [
    { name: "Cause", score: cause, comment: `Cause earns ${cause}.` },
    { name: "Clarity", score: clarity },
  ],
});

export function nativeWork(site: string, login: Login): void {
  let server: RunningServer, browser: Browser;
  let admin: MoodleUser, teacher: MoodleUser, adminToken: services.Token;
  let courseId: string, students: own.Student[], desk: Desk;
  const undo: (() => Promise<unknown>)[] = [];

  async function connect(secret: string) {
    return connectApi(server.app, await server.app.db.platform.findFirstOrThrow(), { secret });
  }

  async function launch(user: MoodleUser) {
    const launched = user.page.waitForResponse(`${server.url}/lti/launch`);
    const frame = await openActivity(user, courseId);
    return { frame, desk: new Desk(new Session((await launched).headers().location ?? "")) };
  }

  const addAssignment = (name: string, fields = {}) =>
    own.addModule(teacher, adminToken, courseId, "assign", {
      ...{ name, "introeditor[text]": QUESTION, "grade[modgrade_point]": "10" },
      ...fields,
    });

  async function handInAll(assignment: own.Module, some: own.Student[]) {
    for (const student of some) await own.handIn(student, assignment, answerOf(student));
  }

  const gradebook = async (module: own.Module, some = students) =>
    (await own.readColumn(teacher, courseId, module, some)).grades;

  const gradeInMoodle = ({ instance }: own.Module, { id }: own.Student, grade: number) =>
    adminToken.call("mod_assign_save_grade", {
      ...{ assignmentid: instance, userid: id, grade, attemptnumber: -1 },
      ...{ addattempt: 0, workflowstate: "", applytoall: 0 },
      plugindata: { assignfeedbackcomments_editor: { text: "<p>From Moodle.</p>", format: 1 } },
    });

  async function addGroup(name: string, members: { id: string }[]) {
    const groups = [{ courseid: courseId, name, description: "" }];
    const [{ id: groupid }] = await adminToken.call("core_group_create_groups", { groups });
    await adminToken.call("core_group_add_group_members", {
      members: members.map(({ id }) => ({ groupid, userid: id })),
    });
    return groupid;
  }

  let firstGroup: number;

  beforeAll(async () => {
    server = await startTestServer({ COMARKER_PRIVATE_LMS_HOSTS: new URL(site).hostname });
    browser = await launchBrowser();
    admin = await MoodleUser.logIn(browser, site, login);
    const rules = await administration.readCallRules(admin);
    await administration.setCallRules(admin, administration.allowing(server.url, rules));
    undo.push(() => administration.setCallRules(admin, rules));
    await services.enableMobileApp(admin);
    const setUp = await services.createService(admin, await admin.userId(), own.SET_UP_FUNCTIONS);
    adminToken = setUp.token;
    undo.push(setUp.remove);

    const { tool } = await registerByLink(admin, await createInvitation(server.app));
    undo.push(() => deleteTool(admin, tool));
    await activateTool(admin, tool);
    await services.installPlugin(admin, adminToken, packagePath("dist/local_comarker.zip"));
    await connect(await services.createPluginToken(admin));

    courseId = await administration.createCourse(admin, "Earth science, in Moodle");
    const account = await administration.createAccount(admin, "Instructor 1");
    await administration.enrol(admin, courseId, account, "teacher");
    teacher = await MoodleUser.logIn(browser, site, account);
    const users = Array.from({ length: CLASS_SIZE }, (_, place) => {
      const username = `comarker-${services.unique()}`;
      const lastname = String(place + 1).padStart(2, "0");
      const password = `Aa1-${services.unique()}`;
      return {
        username,
        password,
        firstname: "Student",
        lastname,
        email: `${username}@example.com`,
      };
    });
    const made = await adminToken.call("core_user_create_users", { users });
    const roleid = administration.ROLE_IDS.student;
    await adminToken.call("enrol_manual_enrol_users", {
      enrolments: made.map(({ id }) => ({ roleid, userid: id, courseid: courseId })),
    });
    students = [];
    for (const [place, user] of users.entries()) {
      const token = await services.Token.of(site, user);
      students.push({
        ...user,
        id: String(made[place].id),
        name: `Student ${user.lastname}`,
        token,
      });
    }
    firstGroup = await addGroup("Monday", students.slice(0, 2));
    await addGroup("Tuesday", students.slice(2, 4));

    await press(await selectContent(teacher, courseId, tool.id), "Mark existing work");
    await saveActivity(teacher);
    ({ desk } = await launch(teacher));
  }, 900_000);

  afterAll(async () => {
    for (const step of undo.reverse()) await step();
    await browser?.close();
    await server?.close();
  });

  test("a class of 30's native assignment, with text, files and a rubric, is marked", async () => {
    const assignment = await addAssignment("Seasons essay", { "grade[modgrade_point]": "20" });
    await own.setGradingForm(adminToken, assignment, "rubric", RUBRIC);
    for (const [place, student] of students.entries()) {
      const text = answerOf(student);
      const files = [
        undefined,
        { "essay.docx": docx(`<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`) },
        { "my essay é.pdf": pdf([`BT /F 10 Tf 20 700 Td (${text}) Tj ET`]) },
      ][place % 3];
      await own.handIn(student, assignment, files ? "" : text, files);
    }

    const { frame, desk } = await launch(teacher);
    await press(frame, "Mark it here: Seasons essay");
    await takePicture("coursework", teacher.page);
    await press(frame, "Bring the work in");
    await frame.getByText("New work comes in from the LMS by itself.").waitFor();
    await desk.open(assignment.name);
    expect(await desk.assignment("questions { text points criteria { name } }")).toEqual({
      questions: [
        { text: QUESTION, points: 20, criteria: [{ name: "Cause" }, { name: "Clarity" }] },
      ],
    });
    const work = await desk.work();
    expect(work.map(({ answers }) => answers[0].text).sort()).toEqual(students.map(answerOf));

    const scores = students.map((_, place) => [3 * (place % 3), 2 * (Math.floor(place / 3) % 3)]);
    for (const [place, { name }] of students.entries()) {
      const [cause, clarity] = scores[place];
      const theirs = work.find(({ student }) => student.name === name);
      await desk.mark(theirs, byRubric(cause, clarity, `For ${name}: 1 < 2.`));
    }
    const sent = (await desk.work()).map(({ deliveries }) => deliveries.at(-1));
    expect(sent).toMatchObject(students.map(() => ({ state: "DELIVERED", cause: null })));

    const points = scores.map(([cause, clarity]) => 2 * (cause + clarity));
    expect(await gradebook(assignment)).toEqual(points);
    const table = await own.readGradingTable(teacher, assignment);
    for (const [place, { name }] of students.entries()) {
      expect(table[name]).toContain(`${points[place].toFixed(2)} / 20.00`);
      expect(table[name]).toContain(`For ${name}: 1 < 2.`);
    }
    const student = await MoodleUser.logIn(browser, site, students[4]);
    const shown = await student.open(`/mod/assign/view.php?id=${assignment.cmid}`);
    const checked = await shown.locator(".feedback .level.checked .definition").allInnerTexts();
    expect(checked).toEqual(["Worth 3", "Worth 2"]);
    expect(await shown.locator(".feedback").innerText()).toContain("Cause earns 3.");

    await desk.session.withdraw(work[1].id);
    expect((await desk.session.outcome(work[1].id)).state).toBe("DELIVERED");
    expect((await gradebook(assignment)).filter((grade) => grade === null)).toHaveLength(1);
  });

  test("a class of 30's native quiz, with two essay questions, is marked", async () => {
    const quiz = await own.addModule(teacher, adminToken, courseId, "quiz", {
      name: "Seasons quiz",
    });
    await own.addEssay(teacher, quiz, QUESTION, 6);
    await own.addEssay(teacher, quiz, "Why are polar summers bright?", 4);
    const attempts = [];
    for (const student of students) {
      attempts.push(await own.attemptQuiz(student, quiz, [answerOf(student), "The Sun stays up."]));
    }
    expect(await desk.take(quiz.name)).toMatchObject({ found: CLASS_SIZE, problem: null });

    const work = await desk.work();
    const scores = students.map((_, place) => [place % 7, (place % 9) / 2]);
    for (const [place, student] of students.entries()) {
      const theirs = work.find(({ answers }) => answers[0].text === answerOf(student));
      const [first, second] = scores[place];
      await desk.mark(theirs, { score: first, comment: `For ${student.name}.` }, second);
    }
    const sent = (await desk.work()).map(({ deliveries }) => deliveries.at(-1));
    expect(sent).toMatchObject(students.map(() => ({ state: "DELIVERED", cause: null })));
    expect(await gradebook(quiz)).toEqual(scores.map(([first, second]) => first + second));
    const results = await own.readQuizResults(teacher, quiz);
    for (const [place, { name }] of students.entries()) {
      const [first, second] = scores[place].map((score) => score.toFixed(2));
      expect(results[name]).toMatch(new RegExp(`${first}\\D*${second}\\D*$`));
    }
    const review = await teacher.open(`/mod/quiz/review.php?attempt=${attempts[3]}`);
    expect(await review.locator(".que .comment").first().innerText()).toContain("For Student 04.");

    await teacher.open(`/mod/quiz/comment.php?attempt=${attempts[3]}&slot=1`);
    await review.fill('input[name$="-mark"]', "5");
    await review.getByRole("button", { name: "Save", exact: true }).click();
    await review.waitForLoadState();
    expect(await desk.grade(students[3], 1, 4)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    expect(await gradebook(quiz, [students[3]])).toEqual([9]);
  });

  test("a native assignment keeps a teacher's marks, a lock and the newest work", async () => {
    const assignment = await addAssignment("Edits");
    const some = students.slice(0, 4);
    const [markedFirst, edited, locked, changed] = some;
    await handInAll(assignment, some);
    // Moodle's clock counts whole seconds, and a mark must be later than its work.
    await teacher.page.waitForTimeout(1100);
    await gradeInMoodle(assignment, markedFirst, 8);
    await desk.take(assignment.name);
    expect((await desk.workOf(markedFirst)).answers[0].mark.score).toBe(8);
    expect((await desk.assignment("questions { examples { totalCount } }")).questions).toEqual([
      { examples: { totalCount: 1 } },
    ]);

    expect((await desk.grade(edited, 5)).state).toBe("DELIVERED");
    await gradeInMoodle(assignment, edited, 9);
    expect(await desk.grade(edited, 6)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });

    const { item } = await own.readColumn(teacher, courseId, assignment, []);
    const cell = `courseid=${courseId}&itemid=${item}&userid=${locked.id}`;
    await teacher.open(`/grade/edit/tree/grade.php?${cell}`);
    await teacher.submit({ locked: true }, "Save changes");
    expect(await desk.grade(locked, 7)).toMatchObject({ state: "FAILED", cause: "LOCKED_IN_LMS" });

    await own.handIn(changed, assignment, "It is the distance from the Sun.");
    expect(await desk.grade(changed, 10)).toMatchObject({ cause: "WORK_REPLACED" });
    expect(await gradebook(assignment, some)).toEqual([8, 9, null, null]);

    await desk.check();
    await desk.grade(changed, 1);
    await desk.session.resolveConflict((await desk.workOf(edited)).id, "COMARKER");
    expect(await gradebook(assignment, some)).toEqual([8, 6, null, 1]);
  });

  test("a native assignment's workflow, anonymity and marking guide are respected", async () => {
    const assignment = await addAssignment("Blind", { blindmarking: "1", markingworkflow: "1" });
    await own.setGradingForm(adminToken, assignment, "guide", [
      { shortname: "Cause", maxscore: 6 },
      { shortname: "Clarity", maxscore: 4 },
    ]);
    const some = students.slice(0, 1);
    await handInAll(assignment, some);
    await desk.take(assignment.name);
    const [work] = await desk.work();
    expect(work.student.name).not.toBe(some[0].name);
    for (const cause of [2, 4.5]) {
      await desk.mark(work, byRubric(cause, 3));
      const sent = await desk.session.outcome(work.id);
      expect(sent).toMatchObject({ state: "DELIVERED", cause: "HELD_BY_LMS" });
    }
    expect(await gradebook(assignment, some)).toEqual([null]);

    const assignmentid = assignment.instance;
    const userflags = [{ userid: some[0].id, workflowstate: "released" }];
    await adminToken.call("mod_assign_set_user_flags", { assignmentid, userflags });
    await adminToken.call("mod_assign_reveal_identities", { assignmentid });
    expect(await gradebook(assignment, some)).toEqual([7.5]);
    await desk.check();
    expect(await desk.grade(some[0], byRubric(6, 3))).toMatchObject({ cause: null });
    expect(await gradebook(assignment, some)).toEqual([9]);
  });

  test("a native group assignment is marked once, and a tutor reaches only their group", async () => {
    const assignment = await addAssignment("In groups", { teamsubmission: "1", groupmode: "1" });
    await handInAll(assignment, [students[1], students[2]]);
    expect(await desk.take(assignment.name)).toMatchObject({ found: 2, problem: null });
    await desk.grade(students[0], 7);
    expect(await gradebook(assignment, students.slice(0, 4))).toEqual([7, 7, null, null]);

    const account = await administration.createAccount(admin, "Instructor 2");
    await administration.enrol(admin, courseId, account, "nonEditingTeacher");
    await adminToken.call("core_group_add_group_members", {
      members: [{ groupid: firstGroup, userid: account.id }],
    });
    const { desk: tutor } = await launch(await MoodleUser.logIn(browser, site, account));
    await tutor.open(assignment.name);
    expect((await tutor.work()).map(({ student }) => student.name)).toEqual(["Student 01"]);
  });

  test("a native assignment's worksheet and zip are uploaded, and Moodle imports the grades", async () => {
    const assignment = await addAssignment("Offline", { assignfeedback_offline_enabled: true });
    const some = students.slice(0, 3);
    await handInAll(assignment, some.slice(0, 2));
    await own.handIn(some[2], assignment, "", { "my_answer.txt": answerOf(some[2]) });
    const page = `/mod/assign/view.php?id=${assignment.cmid}`;
    const offline = `${page}&plugin=offline&pluginsubtype=assignfeedback&action=viewpluginpage`;
    const download = async (path: string) => (await teacher.plain.request.get(site + path)).body();
    desk.assignmentId = await desk.session.createAssignment();
    await desk.change("openCoursework");
    const added = await desk.upload({
      sheet: await download(`${offline}&pluginaction=downloadgrades`),
      archive: await download(`${page}&action=downloadall`),
    });
    expect(added).toMatchObject({ added: 3, skipped: [] });
    for (const [place, student] of some.entries()) {
      const work = await desk.workOf(student);
      expect(work.answers[0].text).toBe(answerOf(student));
      await desk.mark(work, { score: 4 + place, comment: `For ${student.name}, "quoted".` });
    }

    const form = await admin.open(`${offline}&pluginaction=uploadgrades`);
    const draft = await form.locator("input[name=gradesfile]").inputValue();
    await adminToken.upload({ "grades.csv": await desk.returnFile() }, draft);
    await admin.submit({}, "Upload grading worksheet");
    await admin.submit({}, "Confirm");
    expect(await gradebook(assignment, some)).toEqual([4, 5, 6]);
    const table = await own.readGradingTable(teacher, assignment);
    expect(table["Student 02"]).toContain('For Student 02, "quoted".');
  });

  test("a native assignment is polled without the plugin, and outlasts a revoked token", async () => {
    const assignment = await addAssignment("Polled");
    await handInAll(assignment, students.slice(0, 1));
    await desk.take(assignment.name);
    const secret = await services.createPluginToken(admin);
    expect(await desk.grade(students[0], 3)).toMatchObject({ cause: "API_TOKEN_REFUSED" });
    expect(await checkConnections(server.app)).toMatchObject([
      { ok: false, remedy: expect.stringContaining("make a new token") },
    ]);

    // The plugin's account has the role that docs/moodle.md has an administrator make by hand.
    const { userid } = await new services.Token(site, secret).call("core_webservice_get_site_info");
    const byHand = await services.createService(admin, userid, CORE_FUNCTIONS);
    undo.push(byHand.remove);
    expect(await connect(byHand.token.value)).toContain("quizzes need the plugin");
    await handInAll(assignment, students.slice(1, 2));
    await eventually(async () => expect(await desk.work()).toHaveLength(2));
    await desk.open(assignment.name);
    await desk.grade(students[1], 4);
    expect(await gradebook(assignment, students.slice(0, 2))).toEqual([3, 4]);
  });
}
