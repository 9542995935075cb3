/** Moodle's own assignments and quizzes, as a teacher makes and reads them and a student hands in. */
import type { Account } from "./administration.js";
import type { MoodleUser } from "./moodle-user.js";
import type { Token } from "./web-services.js";

export type Student = Account & { token: Token };

export interface Module {
  name: string;
  cmid: string;
  instance: string;
  contextid: string;
}

export const SET_UP_FUNCTIONS = [
  "core_course_get_contents",
  "core_grading_save_definitions",
  "core_group_add_group_members",
  "core_group_create_groups",
  "core_user_create_users",
  "enrol_manual_enrol_users",
  "mod_assign_reveal_identities",
  "mod_assign_save_grade",
  "mod_assign_set_user_flags",
];

export async function addModule(
  teacher: MoodleUser,
  admin: Token,
  courseid: string,
  type: "assign" | "quiz",
  fields: Record<string, string | boolean> & { name: string },
): Promise<Module> {
  await teacher.open(`/course/modedit.php?add=${type}&course=${courseid}&section=1`);
  const usual = type === "assign" && { assignsubmission_onlinetext_enabled: true };
  await teacher.submit({ ...usual, ...fields }, "Save and return to course");
  const sections = await admin.call("core_course_get_contents", { courseid });
  const made = sections.flatMap(({ modules }) => modules).find(({ name }) => name === fields.name);
  return { ...made, cmid: String(made.id) };
}

export async function setGradingForm(admin: Token, { contextid, cmid }: Module, method, criteria) {
  const stamps = { timecreated: 1, usercreated: 2, timemodified: 1, usermodified: 2 };
  const sorted = criteria.map((criterion, sortorder) => ({ ...criterion, sortorder }));
  const form = { [method]: { [`${method}_criteria`]: sorted } };
  const definitions = [{ method, name: "Criteria", status: 20, ...stamps, ...form }];
  const area = { component: "mod_assign", areaname: "submissions", activemethod: method };
  await admin.call("core_grading_save_definitions", {
    areas: [{ cmid, contextid, ...area, definitions }],
  });
}

export async function addEssay(teacher: MoodleUser, { cmid }: Module, text: string, mark: number) {
  const editor = `/mod/quiz/edit.php?cmid=${cmid}`;
  const page = await teacher.open(editor);
  const link = page.locator('a[href*="editquestion/addquestion.php"]').first();
  const { search } = new URL((await link.getAttribute("href"))!);
  await teacher.open(`/question/bank/editquestion/question.php${search}&qtype=essay`);
  await teacher.submit(
    { name: text, "questiontext[text]": text, defaultmark: String(mark) },
    "Save changes",
  );
}

export async function handIn(
  { token }: Student,
  { instance: assignmentid }: Module,
  text: string,
  files?: Record<string, Uint8Array | string>,
): Promise<void> {
  const plugindata = {
    onlinetext_editor: { text: text && `<p>${text}</p>`, format: 1, itemid: 0 },
    files_filemanager: files ? await token.upload(files) : 0,
  };
  const warnings = await token.call("mod_assign_save_submission", { assignmentid, plugindata });
  if (warnings.length > 0) throw new Error(JSON.stringify(warnings));
}

export async function attemptQuiz({ token }: Student, { instance }: Module, answers: string[]) {
  const { attempt } = await token.call("mod_quiz_start_attempt", { quizid: instance });
  const data = answers.flatMap((answer, place) =>
    Object.entries({ answer, answerformat: 1, ":sequencecheck": 1 }).map(([field, value]) => ({
      name: `q${attempt.uniqueid}:${place + 1}_${field}`,
      value,
    })),
  );
  await token.call("mod_quiz_process_attempt", { attemptid: attempt.id, data, finishattempt: 1 });
  return attempt.id;
}

/** The rows of a page's table that name a student, by that name. */
async function rowsByStudent(teacher: MoodleUser, path: string): Promise<Record<string, string>> {
  const rows = await (await teacher.open(path)).locator("table tbody tr").allTextContents();
  return Object.fromEntries(
    rows.flatMap((row) => {
      const [name] = /Student \d\d/.exec(row) ?? [];
      return name ? [[name, row.replace(/\s+/g, " ")]] : [];
    }),
  );
}

export const readGradingTable = (teacher: MoodleUser, { cmid }: Module) =>
  rowsByStudent(teacher, `/mod/assign/view.php?id=${cmid}&action=grading&perpage=100`);

export const readQuizResults = (teacher: MoodleUser, { cmid }: Module) =>
  rowsByStudent(teacher, `/mod/quiz/report.php?id=${cmid}&mode=overview&pagesize=100&slotmarks=1`);

/** One column of the grader report, in the order of `students`. */
export async function readColumn(teacher: MoodleUser, courseId, { name }: Module, students) {
  const page = await teacher.open(`/grade/report/grader/index.php?id=${courseId}&perpage=100`);
  const item = await page.locator("th[data-itemid]", { hasText: name }).getAttribute("data-itemid");
  const grades = [];
  for (const { id } of students) {
    const shown = parseFloat(await page.locator(`#u${id}i${item} .gradevalue`).innerText());
    grades.push(Number.isNaN(shown) ? null : shown);
  }
  return { grades, item };
}
