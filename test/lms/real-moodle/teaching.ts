/** What a Moodle teacher does, through Moodle's own pages. */
import type { FrameLocator } from "playwright-core";
import type { Account } from "./administration.js";
import type { MoodleUser } from "./moodle-user.js";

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

async function gradeCell(teacher: MoodleUser, courseId: string, student: Account) {
  const page = await teacher.open(`/grade/report/grader/index.php?id=${courseId}`);
  return page.locator(`td.grade[id^="u${student.id}i"]`).first();
}

/** The student's grade in the grader report's first column, or null if it shows none. */
export async function readGrade(teacher: MoodleUser, courseId: string, student: Account) {
  const cell = await gradeCell(teacher, courseId, student);
  const shown = parseFloat(await cell.locator(".gradevalue").innerText());
  return Number.isNaN(shown) ? null : shown;
}

/** Overrides the student's grade in the gradebook, or with null lifts the override. */
export async function overrideGrade(
  teacher: MoodleUser,
  courseId: string,
  student: Account,
  score: number | null,
) {
  const itemId = await (await gradeCell(teacher, courseId, student)).getAttribute("data-itemid");
  await teacher.open(
    `/grade/edit/tree/grade.php?courseid=${courseId}&itemid=${itemId}&userid=${student.id}`,
  );
  const fields =
    score === null ? { overridden: false } : { overridden: true, finalgrade: String(score) };
  await teacher.submit(fields, "Save changes");
}

/** Follows the gradebook's "Grade analysis" link, which makes a submission review launch. */
export async function openGradeAnalysis(teacher: MoodleUser, courseId: string, student: Account) {
  const cell = await gradeCell(teacher, courseId, student);
  await teacher.page.goto(
    (await cell.locator('a[href*="/mod/lti/grade.php"]').getAttribute("href"))!,
  );
  return teacher.page.frameLocator("#contentframe");
}

/** Copies with "Course reuse: Import". "Copy course" is the same restore, but waits for cron. */
export async function importCourse(teacher: MoodleUser, fromId: string, toId: string) {
  const page = await teacher.open(`/backup/import.php?id=${toId}&importid=${fromId}&target=1`);
  await teacher.submit({}, "Jump to final step");
  await page.getByText("Import complete").waitFor();
}
