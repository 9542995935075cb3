import { expect, test } from "vitest";
import { docx, pageOf, pdf } from "../files/sample-files.js";
import { GOOD, POOR, until } from "../support/school.js";
import { makeFirstVerdictsSure } from "../support/verdicts.js";
import { KEY_POINTS, MARKUP, SEASONS_QUESTION, useCampus } from "./campus.js";

const { school, classroom } = useCampus();

const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString();

async function storedAnswers(assignment: { id: string }): Promise<string[]> {
  const where = { submission: { assignmentId: assignment.id } };
  const answers = await school.app.db.answer.findMany({ where, orderBy: { id: "asc" } });
  return answers.map(({ text }) => text);
}

test("a student writes, sees the model's grade arrive with reasons, appeals and tries again", async () => {
  const question = { ...SEASONS_QUESTION, showsKeyPoints: true, maxWords: 29 };
  const room = await classroom({ releasePolicy: "ALWAYS", maxAttempts: 2, questions: [question] });
  const student = await room.join();
  const tab = await room.openAs(student);

  await tab.field("Your answer").fill(`${GOOD} That's half-true.`);
  await tab.sees("30 words · at most 29 · 1 too many");
  await tab.button("Submit").click();
  await tab.sees("30", tab.tool.getByRole("alert"));
  await tab.inspect("student-editor");

  await tab.field("Your answer").fill(GOOD);
  await tab.sees("Draft saved");
  const second = await room.openAs(student);
  expect(await second.field("Your answer").inputValue()).toBe(GOOD);

  await tab.button("Submit").dblclick();
  await tab.sees("Given by a model");
  await tab.hasFocusOn(tab.tool.getByRole("heading", { name: "Graded" }));
  expect(await tab.tool.getByText(KEY_POINTS[0]!).count(), "an attempt is left").toBe(0);
  expect(await tab.tool.locator("mark").count()).toBeGreaterThan(0);
  await room.gradebook(student, parseFloat(await tab.region("Grade").innerText()));
  await tab.inspect("student-graded");

  await second.button("Submit").click();
  await second.sees("Given by a model");
  expect(await storedAnswers(room.assignment)).toEqual([GOOD]);

  await tab.button("Ask a person to look again").click();
  await tab.field("What should they know?").fill(MARKUP);
  await tab.button("Send request").click();
  await tab.sees("You asked for a person to look again:");

  const teacher = await room.openAs(room.teacher);
  await teacher.sees("1 student asked for a person to look again.");
  await teacher.button("Start marking").click();
  await teacher.sees(MARKUP);
  await teacher.field("Give only a total").check();
  await teacher.press("1", "c");
  await teacher.page.keyboard.insertText(MARKUP);
  await teacher.press("Control+Enter");

  await tab.sees("A person has looked again.");
  await tab.sees("Given by your instructor");
  await tab.sees(MARKUP);
  expect(await tab.region("Grade").innerText()).toBe("1 / 3");

  await tab.button("Try again").click();
  await tab.field("Your answer").fill(POOR);
  await tab.button("Submit").click();
  await tab.sees("No attempts left");
  await tab.sees("Next step");
  await makeFirstVerdictsSure(school.app);
  await tab.page.reload();
  await tab.page.frameLocator("iframe[name=tool]").locator("main.page h1").waitFor();
  await tab.sees(KEY_POINTS[0]!);
  expect(await tab.tool.getByText(KEY_POINTS[1]!).count(), "its verdict is unsure").toBe(0);
  await tab.tool.getByRole("button", { name: "Attempt 1 · 1 / 3" }).click();
  await tab.sees(GOOD);
  await tab.inspect("student-attempts");
});

test("a lost reply neither loses nor repeats an answer", async () => {
  const room = await classroom();
  const tab = await room.openAs(await room.join());
  await tab.field("Your answer").fill(GOOD);
  await tab.cutOff("Submit", "reply");
  await tab.button("Submit").click();
  await tab.sees("Waiting for your instructor");
  await tab.inspect("student-waiting");
  expect(await storedAnswers(room.assignment)).toEqual([GOOD]);
});

test("an upload shows the text that was read, or says why there is none", async () => {
  const room = await classroom({ questions: [{ ...SEASONS_QUESTION, kind: "ESSAY" }] });
  const tab = await room.openAs(await room.join());
  const key = `<${"ab".repeat(32)}>`;
  const trailer = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [${key} ${key}]`;
  const refused: [string, Buffer, RegExp][] = [
    ["scan.pdf", pdf(["400 0 0 600 72 72 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"]), /scan/],
    ["locked.pdf", pdf([pageOf("Secret")], { trailer }), /password/],
    ["huge.txt", Buffer.alloc(10 * 2 ** 20 + 1, "a"), /huge.txt is too large/],
  ];
  for (const [name, file, message] of refused) {
    await tab.upload("Upload a file", name, file);
    await tab.sees(message, tab.tool.getByRole("alert"));
  }

  const read: [string, Buffer, string][] = [
    ["essay.txt", Buffer.from(MARKUP), MARKUP],
    ["essay.pdf", pdf([pageOf(POOR)]), POOR],
    ["essay.docx", docx(`<w:p><w:r><w:t>${GOOD}</w:t></w:r></w:p>`), GOOD],
  ];
  for (const [name, file, text] of read) {
    await tab.upload("Upload a file", name, file);
    await tab.sees(`The box has the text of ${name}`);
    expect(await tab.field("Your answer").inputValue()).toBe(text);
  }
  await tab.hasFocusOn(tab.field("Your answer"));
  await tab.inspect("student-upload");

  const frameHeight = () => tab.tool.evaluate(() => window.innerHeight);
  const before = await frameHeight();
  await tab.field("Your answer").fill(`${GOOD}\n`.repeat(30));
  await until(frameHeight, (height: number) => height > before + 500);
});

test("after the due date a student needs an extension, and late work shows as late", async () => {
  const room = await classroom({ dueAt: YESTERDAY, acceptsLateWork: false });
  const student = await room.join();
  const tab = await room.openAs(student);
  await tab.sees("ask your instructor for an extension");
  await tab.inspect("student-closed");

  const teacher = await room.openAs(room.teacher);
  await teacher.field("Show").selectOption("Students who have not submitted");
  await teacher.button("Grant extension", teacher.row("Student 1")).click();
  await teacher.field("Their due date").fill("2099-01-01T12:00");
  await teacher.field("Extra attempts").fill("1");
  await teacher.inspect("overview-extension");
  await teacher.button("Save extension").click();
  await teacher.sees("0 used, 2 left");

  const extended = await room.openAs(student);
  await extended.sees(/2099.*2 attempts left/);
  await extended.field("Your answer").fill(GOOD);
  await extended.button("Submit").click();
  await extended.sees("Waiting for your instructor");

  await room.teacher.update(room.assignment.id, { acceptsLateWork: true });
  await room.handIn(POOR);
  await teacher.field("Show").selectOption("Late");
  await teacher.sees("Late", teacher.row("Student 2"));
  expect(await teacher.row("Student 1").count()).toBe(0);
});
