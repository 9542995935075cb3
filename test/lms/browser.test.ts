import { afterAll, describe, expect, test } from "vitest";
import { launchBrowser, launchCookielessBrowser } from "../support/browser.js";
import { DIALECTS } from "../support/lti-tool.js";
import { Quiz } from "./quiz.js";
import { runTool } from "./running-tool.js";
import { follow, newPage, toolIn } from "./sandbox-pages.js";
import { fillNewAssignment, press, shownGrade, submitAnswer, TITLE } from "./tool-pages.js";

const STUDENT_ANSWER =
  "Earth's axis is tilted, so for part of the orbit our hemisphere gets more direct sunlight.";

const { schools, invite, startLms } = await runTool();
const browser = await launchBrowser();
const cookieless = await launchCookielessBrowser();
afterAll(() => Promise.all([browser.close(), cookieless.close()]));

async function studentsPageUrl(dialect: (typeof DIALECTS)[number]): Promise<string> {
  const { lms, course, activity } = await Quiz.create(schools[dialect]);
  return lms.pageUrl({ user: lms.addUser({ course }), activity });
}

test.each(DIALECTS)(
  "%s: from registration, through deep linking and a submission, to the gradebook",
  async (dialect) => {
    const lms = await startLms(dialect);
    const course = lms.addCourse();
    lms.addUser({ name: "Instructor", course, role: "instructor" });
    const student = lms.addUser({ name: "Student 1", course });
    const page = await newPage(browser);
    const tool = toolIn(page);

    await page.goto(`${lms.url}/admin`);
    await page.getByLabel("Registration link").fill(await invite());
    await page.getByRole("button", { name: "Register" }).click();
    await press(tool, "Finish");
    await page.getByRole("button", { name: "Activate" }).click();
    await page.getByText("Active", { exact: true }).waitFor();

    await follow(page, "Back to the courses");
    await follow(page, "Instructor");
    await follow(page, "Add activity: Comarker");
    await fillNewAssignment(tool);
    await tool.getByLabel("Release grades").selectOption("ALWAYS");
    await press(tool, "Create assignment");
    await page.getByRole("link", { name: TITLE }).waitFor();
    if (dialect === "canvas") await page.getByRole("button", { name: "Publish" }).click();

    await follow(page, "Switch user");
    await follow(page, "Student 1");
    await follow(page, TITLE);
    await submitAnswer(tool, STUDENT_ANSWER);
    const shown = await shownGrade(tool);
    const points = parseFloat(shown);

    await follow(page, "Gradebook");
    await page.getByRole("row", { name: "Student 1" }).getByText(shown, { exact: true }).waitFor();
    expect(lms.grade(course.activities[0]!, student).score).toBe(points);
    expect(points).toBeGreaterThan(5);

    await follow(page, "Switch user");
    await follow(page, "Instructor");
    await follow(page, "Gradebook");
    await follow(page, "Review");
    await tool.getByText(STUDENT_ANSWER).first().waitFor();
  },
);

describe("with every cookie blocked in the frame", () => {
  test("a launch is bound to the browser through Canvas's platform storage", async () => {
    const page = await newPage(cookieless);
    await page.goto(await studentsPageUrl("canvas"));
    await toolIn(page).getByLabel("Your answer", { exact: true }).waitFor();
    const stored = await page.frame("post_message_forwarding")!.evaluate("sessionStorage.length");
    expect(stored).toBe(1);
  });

  test("the state check is never skipped, when the storage has lost the state", async () => {
    const page = await newPage(cookieless);
    await page.addInitScript("Storage.prototype.getItem = () => null");
    await page.goto(await studentsPageUrl("canvas"));
    expect(await toolIn(page).locator("code").innerText()).toBe("BROWSER_MISMATCH");
  });

  test.each(DIALECTS)(
    "%s: with no storage either, a button opens a new window",
    async (dialect) => {
      const page = await newPage(cookieless);
      await page.route("**/post_message_forwarding", (route) => route.abort());
      await page.goto(await studentsPageUrl(dialect));
      const opened = cookieless.waitForEvent("page");
      await toolIn(page).getByRole("link", { name: "Open in a new window" }).press("Enter");
      const window = await opened;
      expect(await window.getByRole("heading", { name: TITLE, level: 1 }).innerText()).toBe(TITLE);
      await window.close();
    },
  );
});

test("two tabs on two courses never mix, even after a reload", async () => {
  const { lms } = schools.moodle;
  const user = lms.addUser();
  const context = await browser.newContext();
  const tabs = [];
  for (const title of ["First course's work", "Second course's work"]) {
    const quiz = await Quiz.create(schools.moodle, { title });
    lms.enrol(user, quiz.course, "learner");
    const page = await newPage(context);
    await page.goto(lms.pageUrl({ user, activity: quiz.activity }));
    await toolIn(page).getByRole("heading", { name: title }).waitFor();
    tabs.push({ quiz, page, title });
  }

  await tabs[0].page.reload();
  for (const { page, title } of tabs) {
    await submitAnswer(toolIn(page), `An answer for ${title}`);
    await toolIn(page).getByRole("heading", { name: "Waiting for your instructor" }).waitFor();
  }
  for (const { quiz, title } of tabs) {
    const { submissions } = await quiz.teacher.assignment(
      "submissions { nodes { answers { text } } }",
    );
    expect(submissions.nodes).toEqual([{ answers: [{ text: `An answer for ${title}` }] }]);
  }
});

test("an unenrolled administrator is told why no students' work is shown", async () => {
  const { lms, activity } = await Quiz.create(schools.moodle);
  const page = await newPage(browser);
  await page.goto(lms.pageUrl({ user: lms.addUser({ administrator: true }), activity }));
  await toolIn(page).getByText("enrol as a teacher").waitFor();
  expect(await toolIn(page).getByRole("tab").allInnerTexts()).toEqual(["Model", "Administration"]);
});

test("in Canvas, the settings show its due date read-only, and still save", async () => {
  const dueAt = "2040-01-01T23:59:59.000Z";
  const { lms, activity, instructor, teacher } = await Quiz.create(schools.canvas, { dueAt });
  const page = await newPage(browser);
  await page.goto(lms.pageUrl({ user: instructor, activity }));
  const tool = toolIn(page);
  await tool.getByRole("tab", { name: "Settings" }).click();
  await tool.getByText("Your LMS sets this. Change it there").waitFor();
  await tool.getByText("Complete/Incomplete").waitFor();
  expect(await tool.getByLabel("Due date", { exact: true }).isEditable()).toBe(false);

  await tool.getByLabel("Title").fill("Renamed");
  await tool.getByRole("button", { name: "Save changes" }).click();
  await tool.getByText("Your changes are saved.").waitFor();
  expect(await teacher.assignment("title dueAt")).toEqual({ title: "Renamed", dueAt });
});

test("Canvas's frame is resized to fit the page", async () => {
  const page = await newPage(browser);
  await page.goto(await studentsPageUrl("canvas"));
  await toolIn(page).getByLabel("Your answer", { exact: true }).waitFor();
  const height = () => page.locator("iframe[name=tool]").evaluate((frame) => frame.style.height);
  await expect.poll(height, { timeout: 30_000 }).toMatch(/^\d{3}px$/);
});
