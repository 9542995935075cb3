import { EventEmitter, once } from "node:events";
import { expect, test } from "vitest";
import { SEASONS } from "../support/classroom.js";
import { GOOD, POOR, QUESTION, until } from "../support/school.js";
import { useCampus } from "./campus.js";
import type { Tab } from "./tab.js";

const campus = useCampus();
const { school } = campus;
/** With no rubric items, so that numbers are scores. */
const classroom = (settings = {}) => campus.classroom({ questions: [QUESTION], ...settings });

const TILT = "Because the Earth is tilted.";

type Room = Awaited<ReturnType<typeof classroom>>;

async function startMarking(room: Room, marker = room.teacher): Promise<Tab> {
  const tab = await room.openAs(marker);
  await tab.button("Start marking").click();
  await tab.hasFocusOn(tab.region("Answer"));
  return tab;
}

const answerOn = (tab: Tab) => tab.region("Answer").locator(".prose").first().innerText();

async function pressToMoveOn(tab: Tab, ...keys: string[]): Promise<void> {
  const answer = tab.region("Answer").filter({ hasText: await answerOn(tab) });
  await tab.press(...keys);
  await answer.waitFor({ state: "detached" });
}

test("an instructor marks by keyboard, skips, undoes and reuses a comment", async () => {
  const room = await classroom();
  const texts = [GOOD, POOR, TILT];
  const students = await room.handInAll(texts);
  const tab = await startMarking(room);
  const author = async () => students[texts.indexOf(await answerOn(tab))]!;

  await tab.sees("20 more marks before the model can release grades");
  await tab.sees("Suggested:");
  expect(await tab.region("Answer").locator("mark").count()).toBeGreaterThan(0);
  await tab.press("Backspace", "Enter");
  await tab.sees("Choose a score first.");

  const first = await author();
  await tab.press("2", "c");
  await tab.page.keyboard.type("Say why, as 1 of us asked.");
  await tab.button("Keep for reuse").click();
  await tab.button("Forget “Say why, as 1 of us asked.”").waitFor();
  await tab.inspect("marking");
  await pressToMoveOn(tab, "Control+Enter");
  await room.gradebook(first, 2);

  await pressToMoveOn(tab, "u");
  expect(await author()).toBe(first);
  await pressToMoveOn(tab, "3", "Enter");
  await room.gradebook(first, 3);

  const skipped = await author();
  await pressToMoveOn(tab, "s");
  const third = await author();
  await tab.field("Hide names").check();
  expect(await tab.tool.locator("main").innerText()).not.toMatch(/Student \d/);
  await tab.button("Say why, as 1 of us asked.").click();
  await pressToMoveOn(tab, "0", "Enter");
  await room.gradebook(third, 0);
  const { grade } = await third.readOwn(third.id);
  expect(grade.parts[0].comment).toBe("Say why, as 1 of us asked.");

  await tab.button("Go back to them").click();
  expect(await author()).toBe(skipped);
  const suggested = parseFloat(await tab.tool.locator(".suggestion strong").innerText());
  await pressToMoveOn(tab, "a", "Enter");
  await room.gradebook(skipped, suggested);
  await tab.sees("Nothing left to mark");
  await tab.inspect("marking-done");
});

test("one mark covers a group, and a random check hides the suggestion", async () => {
  const room = await classroom();
  const group = await room.handInAll([
    TILT,
    TILT,
    "because the Earth is tilted",
    "The Earth is tilted",
  ]);
  const checked = await room.handIn(GOOD, { blind: true });
  await room.teacher.scored(checked.id);
  const tab = await startMarking(room);

  await tab.sees("3 more answers like it");
  await tab.field("The Earth is tilted").uncheck();
  await tab.inspect("marking-group");
  await tab.press("1", "Enter");
  await tab.sees("1 / 3 for Student 1 and 2 others");
  for (const student of group.slice(0, 3)) await room.gradebook(student, 1);
  expect((await room.teacher.read(group[3]!.id)).state).toBe("WAITING");

  await tab.sees("The suggestion is hidden");
  expect(await tab.tool.locator("mark, .suggestion").count()).toBe(0);
  await tab.inspect("marking-blind");
});

test("two markers are given different answers, and on a clash the second sees both marks", async () => {
  const room = await classroom();
  const texts = [GOOD, POOR, TILT];
  const students = await room.handInAll(texts);
  const assistant = await room.join({ role: "assistant", name: "Assistant" });
  const first = await startMarking(room);
  const second = await startMarking(room, assistant);
  expect(await answerOn(second)).not.toBe(await answerOn(first));
  await second.press("2", "Enter");
  await second.sees("The rest are with other markers");

  const student = students[texts.indexOf(await answerOn(first))]!;
  await assistant.mark(student.id, 3, { comment: "All there." });
  await first.press("1", "c");
  await first.page.keyboard.type("Too thin.");
  await first.press("Control+Enter");
  await first.sees(/Your 1 \/ 3 for Student \d was not saved\. Too thin\./);
  await first.sees("Assistant gave 3 / 3: All there.");
  await first.inspect("marking-conflict");
  await room.gradebook(student, 3);
  await first.button("Replace it with mine").click();
  await room.gradebook(student, 1);
  expect((await student.readOwn(student.id)).grade.parts[0].comment).toBe("Too thin.");
});

test("a slip of the keys grades nobody wrongly, however slow the network", async () => {
  const room = await classroom({ questions: [{ ...QUESTION, scale: { max: 10 } }] });
  const students = await room.handInAll([GOOD, POOR]);
  const tab = await startMarking(room);
  const text = await answerOn(tab);
  const [student, other] = text === GOOD ? students : students.toReversed();

  await tab.press("2", ".", "5", "Enter");
  await tab.sees("2.5 is not on the scale");
  await tab.inspect("marking-refused");
  await pressToMoveOn(tab, "Backspace", "1", "Enter");
  await room.gradebook(student, 1);

  await tab.page.keyboard.type("use a source");
  expect(await tab.field("Comment").inputValue()).toBe("use a source");
  await tab.region("Answer").focus();

  // The undo does not reach the server until the next mark has been typed and sent.
  const typed = new EventEmitter();
  const waiting = once(typed, "all");
  await tab.page.route("**/graphql", async (route) => {
    if (route.request().postData()?.includes("UndoMarks")) await waiting;
    await route.fallback();
  });
  await tab.press("u", "9", "Enter");
  await tab.sees(/9 \/ 10 for Student/);
  typed.emit("all");
  await room.gradebook(student, 9);
  expect((await room.teacher.read(other!.id)).state).toBe("WAITING");
  expect(await answerOn(tab)).not.toBe(text);
  expect(await tab.field("Comment").inputValue()).toBe("use a source");
});

test("Undo reaches the mark that was given last, or stops the keys that follow", async () => {
  const room = await classroom({ questions: [{ ...QUESTION, scale: { max: 20 } }] });
  const texts = [GOOD, POOR, TILT];
  const students = await room.handInAll(texts);
  const tab = await startMarking(room);
  const author = async () => students[texts.indexOf(await answerOn(tab))]!;
  const scoreOf = async ({ id }) => (await room.teacher.read(id)).answers[0].mark?.score;

  const first = await author();
  await tab.press("u", "7", "Enter");
  await tab.sees("Nothing was undone");
  expect(await scoreOf(first)).toBeUndefined();
  await pressToMoveOn(tab, "Backspace", "2", "Enter");
  await room.gradebook(first, 2);

  const second = await author();
  const reconnect = await tab.cutOff("MarkAnswers");
  await pressToMoveOn(tab, "8", "Enter");
  await tab.sees("may not have been saved.");
  await reconnect();
  await tab.press("u", "9", "Enter");
  await room.gradebook(second, 9);

  await tab.goTo("Overview");
  await tab.goTo("Marking");
  await tab.hasFocusOn(tab.region("Answer"));
  const third = await author();
  await tab.cutOff("UndoMarks", "reply");
  await tab.press("u", "1", "1", "Enter");
  await room.gradebook(second, 11);
  expect([await scoreOf(first), await scoreOf(third)]).toEqual([2, undefined]);
});

test("words typed outside the box keep every letter and digit, and change no score", async () => {
  const room = await classroom({ questions: [{ ...QUESTION, scale: { max: 100 } }] });
  await room.handInAll([GOOD]);
  const tab = await startMarking(room);
  const suggested = String(parseFloat(await tab.tool.locator(".suggestion strong").innerText()));
  const form = async () => [
    await tab.field("Score").inputValue(),
    await tab.field("Comment").inputValue(),
  ];
  /** In `keys`, … is a pause. */
  async function type(keys: string) {
    await tab.field("Comment").fill("");
    await tab.region("Answer").focus();
    for (const burst of ["", ...keys.split("…")]) {
      await tab.page.keyboard.type(burst);
      await tab.page.waitForTimeout(1100);
    }
    return form();
  }
  expect(await type("3good")).toEqual(["3", "good"]);
  expect(await type("4…1 point off")).toEqual(["4", "1 point off"]);
  expect(await type("Correct")).toEqual(["4", "Correct"]);
  expect(await type("acGood")).toEqual([suggested, "Good"]);
  expect(await type("7a…5")).toEqual(["5", ""]);
  expect(await type("1…0")).toEqual(["0", ""]);
  expect(await type("-1")).toEqual(["-1", ""]);
});

test("a doubled Enter answers no appeal unread", async () => {
  const room = await classroom();
  const students = await room.handInAll([GOOD, POOR]);
  for (const student of students) {
    await room.teacher.mark(student.id, 1);
    await student.run(`mutation { openAppeal(submissionId: "${student.id}") { id } }`);
  }
  const tab = await startMarking(room);
  await pressToMoveOn(tab, "3", "Enter");
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.press("Enter");
  await tab.sees("This keeps the mark as it is.");
  await room.gradebook(students[0], 3);
  const { appeals } = await room.teacher.read(students[1]!.id, "appeals { resolvedAt }");
  expect(appeals).toEqual([{ resolvedAt: null }]);
  await tab.press("Enter");
  await tab.sees("Nothing left to mark");
});

test("a group's mark that is refused leaves its other answers to mark, and so does a new scale", async () => {
  const room = await classroom();
  const [marked, ...others] = await room.handInAll([TILT, TILT, TILT]);
  const tab = await startMarking(room);
  await tab.cutOff("ClaimMarking").then(async (reconnect) => {
    await room.teacher.mark(marked!.id, 1);
    await tab.press("3", "c");
    await tab.page.keyboard.type("Right.");
    await tab.press("Control+Enter");
    await tab.sees("Instructor gave 1 / 3.");
    await reconnect();
  });
  await tab.button("Keep theirs").click();
  await tab.sees("1 more answer like it");

  const reconnect = await tab.cutOff("ClaimMarking");
  const [{ id }] = room.assignment.questions;
  await room.teacher.update(room.assignment.id, { questions: [{ id, scale: { max: 10 } }] });
  await tab.button("Save and next").click();
  await tab.sees("The question was edited meanwhile.");
  await reconnect();
  await tab.field("10").check();
  expect(await tab.field("Comment").inputValue()).toBe("Right.");
  await tab.button("Save and next").click();
  for (const student of others) {
    expect((await room.teacher.reaches(student.id, "GRADED")).grade).toMatchObject({
      points: 10,
      maxPoints: 10,
    });
  }
});

test("the next answer waits for no reply, and a mark that was cut off can be saved again", async () => {
  const room = await classroom();
  const students = await room.handInAll([GOOD, POOR]);
  const tab = await startMarking(room);
  const student = students[(await answerOn(tab)) === GOOD ? 0 : 1];

  await tab.cutOff("ClaimMarking");
  const reconnect = await tab.cutOff("MarkAnswers");
  await pressToMoveOn(tab, "2", "Enter");
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.sees("may not have been saved.");

  await tab.goTo("Overview");
  await reconnect();
  await tab.button("Save again").click();
  await room.gradebook(student, 2);
});

test("a quiz is marked a question at a time, with a digit for each criterion", async () => {
  const criteria = ["Ideas", "Clarity"].map((name) => ({ name, scale: { max: 2 } }));
  const essay = { kind: "ESSAY", text: "Which season do you like best?", criteria };
  const room = await classroom({ title: "Quiz", questions: [QUESTION, essay] });
  const student = await room.join();
  const own = await room.openAs(student);
  await own.field("Your answer to question 1").fill(GOOD);
  await own.sees("Still blank: question 2.");
  await own.field("Your answer to question 2").fill("I like autumn, because the air is cool.");
  await own.inspect("student-quiz");
  await own.button("Submit").click();
  await own.sees("Waiting for your instructor");

  const tab = await startMarking(room);
  await tab.press("3", "Enter");
  await tab.button("Go on to question 2").click();
  await tab.sees("I like autumn");
  await tab.press("2", "1");
  await tab.sees("Total: 3 / 4");
  await tab.inspect("marking-rubric");
  await tab.press("Enter");

  await room.gradebook(student, 6);
  await own.sees("6 / 7");
  await own.inspect("student-quiz-graded");
});

test("marks teach the model, which then releases the grades that it is sure of", async () => {
  const room = await classroom({ confidenceThreshold: 0.05 });
  await room.teacher.addExamples(room.assignment, SEASONS.examples.slice(0, 19));
  await room.handInAll([GOOD, POOR, TILT]);
  const tab = await startMarking(room);
  await tab.sees("1 more mark before the model can release grades");
  await tab.press("a", "Enter");

  const where = { assignmentId: room.assignment.id, state: "GRADED" };
  await until(
    () => school.app.db.submission.count({ where }),
    (graded: number) => graded === 3,
  );
  await tab.sees("0 waiting · 1 marked · 2 left to the model");
});
