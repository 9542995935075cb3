/** What a Moodle teacher does, through Moodle's own pages. */
import type { FrameLocator, Page } from "playwright-core";
import type { Account } from "./administration.js";
import type { MoodleUser } from "./moodle-user.js";
import { takePicture } from "./pictures.js";

/** Opens the new activity's form, and returns the frame in which the tool picks its content. */
export async function selectContent(teacher: MoodleUser, courseId: string, toolId: string) {
  const { page, site } = teacher;
  await page.goto(
    `${site}/course/modedit.php?add=lti&course=${courseId}&section=1&typeid=${toolId}`,
  );
  await page.waitForFunction("M.util.pending_js.length === 0");
  await page.getByRole("button", { name: "Select content" }).click();
  return page.frameLocator(".modal iframe");
}

export async function saveActivity({ page }: MoodleUser): Promise<void> {
  await page.getByText("Content selected").waitFor();
  await page.getByRole("button", { name: "Save and return to course" }).click();
  await page.waitForURL(/\/course\/(view|section)\.php/);
}

/** Opens the course's only external tool activity. */
export async function openActivity(user: MoodleUser, courseId: string): Promise<FrameLocator> {
  const course = await user.open(`/course/view.php?id=${courseId}`);
  const link = await course.locator('a[href*="/mod/lti/view.php"]').first().getAttribute("href");
  await user.page.goto(link!);
  return user.page.frameLocator("#contentframe");
}

const cellIn = (report: Page, student: Account) =>
  report.locator(`td.grade[id^="u${student.id}i"]`).first();

async function gradeCell(teacher: MoodleUser, courseId: string, student: Account) {
  return cellIn(await teacher.open(`/grade/report/grader/index.php?id=${courseId}`), student);
}

/** The student's grade in the grader report's first column, or null if it shows none. */
export async function readGrade(teacher: MoodleUser, courseId: string, student: Account) {
  const cell = await gradeCell(teacher, courseId, student);
  const shown = parseFloat(await cell.locator(".gradevalue").innerText());
  return Number.isNaN(shown) ? null : shown;
}

/** Every grade that the activity has held. After an import, the other reports wait for cron. */
export async function readGradeHistory(teacher: MoodleUser, courseId: string): Promise<number[]> {
  const page = await teacher.open(`/grade/report/history/index.php?id=${courseId}&showreport=1`);
  const rows = page.locator("tr", { has: page.locator('a[href*="/mod/lti/"]') });
  const grades = await rows.getByText(/^\d+\.\d+$/).allInnerTexts();
  return [...new Set(grades.map(Number))];
}

async function openGradeForm(teacher: MoodleUser, courseId: string, student: Account) {
  const itemId = await (await gradeCell(teacher, courseId, student)).getAttribute("data-itemid");
  return teacher.open(
    `/grade/edit/tree/grade.php?courseid=${courseId}&itemid=${itemId}&userid=${student.id}`,
  );
}

export async function readFeedback(teacher: MoodleUser, courseId: string, student: Account) {
  return (await openGradeForm(teacher, courseId, student)).inputValue('[name="feedback[text]"]');
}

/** Changes the student's cell through the gradebook's "Edit grade" form. */
export async function editGrade(
  teacher: MoodleUser,
  courseId: string,
  student: Account,
  fields: { overridden?: boolean; finalgrade?: string; locked?: boolean },
): Promise<void> {
  await openGradeForm(teacher, courseId, student);
  await teacher.submit(fields, "Save changes");
}

/** Uses "Switch role to". Role 0 is the person's own. */
export async function switchRole(teacher: MoodleUser, courseId: string, roleId: string) {
  const query = `id=${courseId}&switchrole=${roleId}&sesskey=${await teacher.sessionKey()}`;
  await teacher.open(`/course/switchrole.php?${query}&returnurl=/course/view.php?id=${courseId}`);
}

/** Follows the gradebook's "Grade analysis" link, which makes a submission review launch. */
export async function openGradeAnalysis(teacher: MoodleUser, courseId: string, student: Account) {
  const { page, site } = teacher;
  await page.goto(`${site}/grade/report/grader/index.php?id=${courseId}`);
  await page.waitForFunction("M.util.pending_js.length === 0");
  const cell = cellIn(page, student);
  await cell.getByRole("button", { name: "Cell actions" }).click();
  const link = cell.getByText("Grade analysis");
  await link.waitFor();
  await takePicture("gradebook", page);
  await link.click();
  return page.frameLocator("#contentframe");
}

/** Copies with "Course reuse: Import". "Copy course" is the same restore, but waits for cron. */
export async function importCourse(teacher: MoodleUser, fromId: string, toId: string) {
  const page = await teacher.open(`/backup/import.php?id=${toId}&importid=${fromId}&target=1`);
  await teacher.submit({}, "Jump to final step");
  await page.getByText("Import complete").waitFor();
}
