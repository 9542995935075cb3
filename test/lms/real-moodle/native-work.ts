/** Moodle's own assignments and quizzes. Each test makes its activity, so any can run alone. */
import { beforeAll, describe, expect, test } from "vitest";
import { CORE_FUNCTIONS } from "../../../lti/coursework/moodle/service.js";
import { checkConnections } from "../../../src/activities/connect.js";
import { docx, pdf } from "../../files/sample-files.js";
import type { Desk } from "../desk.js";
import { eventually, QUESTION } from "../session.js";
import { press } from "../tool-pages.js";
import { createAccount, enrol } from "./administration.js";
import { openCourse, SLOW_MS, useConnectedSite } from "./connected-site.js";
import type { Login } from "./moodle-user.js";
import * as own from "./own-activities.js";
import { takePicture } from "./pictures.js";
import * as services from "./web-services.js";

const CLASS_SIZE = 30;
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

let site, course, students: own.Student[], desk: Desk;

const useCourse = (size: number) =>
  beforeAll(async () => {
    course = await openCourse(site, size);
    ({ students, desk } = course);
  }, SLOW_MS);

const addAssignment = (name: string, fields = {}) =>
  course.add("assign", {
    name,
    "introeditor[text]": QUESTION,
    "grade[modgrade_point]": "10",
    ...fields,
  });

async function handInAll(assignment: own.Module, some: own.Student[]) {
  for (const student of some) await own.handIn(student, assignment, answerOf(student));
}

const gradeInMoodle = ({ instance }: own.Module, { id }: own.Student, grade: number) =>
  site.token.call("mod_assign_save_grade", {
    ...{ assignmentid: instance, userid: id, grade, attemptnumber: -1 },
    ...{ addattempt: 0, workflowstate: "", applytoall: 0 },
    plugindata: { assignfeedbackcomments_editor: { text: "<p>From Moodle.</p>", format: 1 } },
  });

export function nativeWork(url: string, login: Login): void {
  site = useConnectedSite(url, login);
  describe("in a whole class", wholeClass);
  describe("in a small class", smallClass);
}

function wholeClass() {
  useCourse(CLASS_SIZE);

  test("a class of 30's native assignment, with text, files and a rubric, is marked", async () => {
    const assignment = await addAssignment("Seasons essay", { "grade[modgrade_point]": "20" });
    await own.setGradingForm(site.token, assignment, "rubric", RUBRIC);
    for (const [place, student] of students.entries()) {
      const text = answerOf(student);
      const files = [
        undefined,
        { "essay.docx": docx(`<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`) },
        { "my essay é.pdf": pdf([`BT /F 10 Tf 20 700 Td (${text}) Tj ET`]) },
      ][place % 3];
      await own.handIn(student, assignment, files ? "" : text, files);
    }

    const { frame, desk } = await course.launch(site.teacher);
    await frame.getByRole("table").waitFor();
    await takePicture("coursework", site.teacher.page);
    await press(frame, "Mark it here: Seasons essay");
    await press(frame, "Bring the work in");
    await frame
      .getByText("New work comes in from the LMS by itself.")
      .waitFor({ timeout: SLOW_MS });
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
    expect(await course.gradebook(assignment)).toEqual(points);
    const table = await own.readGradingTable(site.teacher, assignment);
    for (const [place, { name }] of students.entries()) {
      expect(table[name]).toContain(`${points[place].toFixed(2)} / 20.00`);
      expect(table[name]).toContain(`For ${name}: 1 < 2.`);
    }
    const student = await site.logIn(students[4]);
    const shown = await student.open(`/mod/assign/view.php?id=${assignment.cmid}`);
    const checked = await shown.locator(".feedback .level.checked .definition").allInnerTexts();
    expect(checked).toEqual(["Worth 3", "Worth 2"]);
    expect(await shown.locator(".feedback").innerText()).toContain("Cause earns 3.");

    await desk.session.withdraw(work[1].id);
    expect((await desk.session.outcome(work[1].id)).state).toBe("DELIVERED");
    expect((await course.gradebook(assignment)).filter((grade) => grade === null)).toHaveLength(1);
  });

  test("a class of 30's native quiz, with two essay questions, is marked", async () => {
    const quiz = await course.add("quiz", {
      name: "Seasons quiz",
    });
    await own.addEssay(site.teacher, quiz, QUESTION, 6);
    await own.addEssay(site.teacher, quiz, "Why are polar summers bright?", 4);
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
    expect(await course.gradebook(quiz)).toEqual(scores.map(([first, second]) => first + second));
    const results = await own.readQuizResults(site.teacher, quiz);
    for (const [place, { name }] of students.entries()) {
      const [first, second] = scores[place].map((score) => score.toFixed(2));
      expect(results[name]).toMatch(new RegExp(`${first}\\D*${second}\\D*$`));
    }
    const review = await site.teacher.open(`/mod/quiz/review.php?attempt=${attempts[3]}`);
    expect(await review.locator(".que .comment").first().innerText()).toContain("For Student 04.");

    await site.teacher.open(`/mod/quiz/comment.php?attempt=${attempts[3]}&slot=1`);
    await review.fill('input[name$="-mark"]', "5");
    await review.getByRole("button", { name: "Save", exact: true }).click();
    await review.waitForLoadState();
    expect(await desk.grade(students[3], 1, 4)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
    expect(await course.gradebook(quiz, [students[3]])).toEqual([9]);
  });
}

function smallClass() {
  useCourse(4);

  test("a native assignment keeps a teacher's marks, a lock and the newest work", async () => {
    const assignment = await addAssignment("Edits");
    const some = students.slice(0, 4);
    const [markedFirst, edited, locked, changed] = some;
    await handInAll(assignment, some);
    // Moodle's clock counts whole seconds, and a mark must be later than its work.
    await site.teacher.page.waitForTimeout(1100);
    await gradeInMoodle(assignment, markedFirst, 8);
    await desk.take(assignment.name);
    expect((await desk.workOf(markedFirst)).answers[0].mark.score).toBe(8);
    expect((await desk.assignment("questions { examples { totalCount } }")).questions).toEqual([
      { examples: { totalCount: 1 } },
    ]);

    expect((await desk.grade(edited, 5)).state).toBe("DELIVERED");
    await gradeInMoodle(assignment, edited, 9);
    expect(await desk.grade(edited, 6)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });

    const { item } = await own.readColumn(site.teacher, course.id, assignment, []);
    const cell = `courseid=${course.id}&itemid=${item}&userid=${locked.id}`;
    await site.teacher.open(`/grade/edit/tree/grade.php?${cell}`);
    await site.teacher.submit({ locked: true }, "Save changes");
    expect(await desk.grade(locked, 7)).toMatchObject({ state: "FAILED", cause: "LOCKED_IN_LMS" });

    await own.handIn(changed, assignment, "It is the distance from the Sun.");
    expect(await desk.grade(changed, 10)).toMatchObject({ cause: "WORK_REPLACED" });
    expect(await course.gradebook(assignment, some)).toEqual([8, 9, null, null]);

    await desk.check();
    await desk.grade(changed, 1);
    await desk.session.resolveConflict((await desk.workOf(edited)).id, "COMARKER");
    expect(await course.gradebook(assignment, some)).toEqual([8, 6, null, 1]);
  });

  test("a native assignment's workflow, anonymity and marking guide are respected", async () => {
    const assignment = await addAssignment("Blind", { blindmarking: "1", markingworkflow: "1" });
    await own.setGradingForm(site.token, assignment, "guide", [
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
    expect(await course.gradebook(assignment, some)).toEqual([null]);

    const assignmentid = assignment.instance;
    const userflags = [{ userid: some[0].id, workflowstate: "released" }];
    await site.token.call("mod_assign_set_user_flags", { assignmentid, userflags });
    await site.token.call("mod_assign_reveal_identities", { assignmentid });
    expect(await course.gradebook(assignment, some)).toEqual([7.5]);
    await desk.check();
    expect(await desk.grade(some[0], byRubric(6, 3))).toMatchObject({ cause: null });
    expect(await course.gradebook(assignment, some)).toEqual([9]);
  });

  test("a native group assignment is marked once, and a tutor reaches only their group", async () => {
    const account = await createAccount(site.admin, "Instructor 2");
    await enrol(site.admin, course.id, account, "nonEditingTeacher");
    await course.addGroup("Monday", [...students.slice(0, 2), account]);
    await course.addGroup("Tuesday", students.slice(2));
    const assignment = await addAssignment("In groups", { teamsubmission: "1", groupmode: "1" });
    await handInAll(assignment, [students[1], students[2]]);
    expect(await desk.take(assignment.name)).toMatchObject({ found: 2, problem: null });
    await desk.grade(students[0], 7);
    expect(await course.gradebook(assignment, students.slice(0, 4))).toEqual([7, 7, null, null]);

    const { desk: tutor } = await course.launch(await site.logIn(account));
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
    const download = async (path: string) =>
      (await site.teacher.plain.request.get(site.url + path)).body();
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

    const form = await site.admin.open(`${offline}&pluginaction=uploadgrades`);
    const draft = await form.locator("input[name=gradesfile]").inputValue();
    await site.token.upload({ "grades.csv": await desk.returnFile() }, draft);
    await site.admin.submit({}, "Upload grading worksheet");
    await site.admin.submit({}, "Confirm");
    expect(await course.gradebook(assignment, some)).toEqual([4, 5, 6]);
    const table = await own.readGradingTable(site.teacher, assignment);
    expect(table["Student 02"]).toContain('For Student 02, "quoted".');
  });

  test("a native assignment is polled without the plugin, and outlasts a revoked token", async () => {
    const assignment = await addAssignment("Polled");
    await handInAll(assignment, students.slice(0, 1));
    await desk.take(assignment.name);
    const secret = await services.createPluginToken(site.admin);
    expect(await desk.grade(students[0], 3)).toMatchObject({ cause: "API_TOKEN_REFUSED" });
    expect(await checkConnections(site.server.app)).toMatchObject([
      { ok: false, remedy: expect.stringContaining("make a new token") },
    ]);

    // The plugin's account has the role that docs/moodle.md has an administrator make by hand.
    const { userid } = await new services.Token(site.url, secret).call(
      "core_webservice_get_site_info",
    );
    const byHand = await services.createService(site.admin, userid, CORE_FUNCTIONS);
    site.undo.push(byHand.remove);
    expect(await site.connect(byHand.token.value)).toContain("quizzes need the plugin");
    await handInAll(assignment, students.slice(1, 2));
    await eventually(async () => expect(await desk.work()).toHaveLength(2));
    await desk.open(assignment.name);
    await desk.grade(students[1], 4);
    expect(await course.gradebook(assignment, students.slice(0, 2))).toEqual([3, 4]);
  });
}
