import { expect, test } from "vitest";
import { SEASONS } from "../support/classroom.js";
import { GOOD, POOR, until } from "../support/school.js";
import { SEASONS_QUESTION, useCampus } from "./campus.js";
import type { Tab } from "./tab.js";

const { school, classroom } = useCampus();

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
  await tab.press("Enter");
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
    "because the earth is tilted",
    "Earth is tilted",
  ]);
  const checked = await room.handIn(GOOD, { blind: true });
  await room.teacher.scored(checked.id);
  const tab = await startMarking(room);

  await tab.sees("3 more answers like it");
  await tab.field("Earth is tilted").uncheck();
  await tab.inspect("marking-group");
  await tab.press("1", "Enter");
  await tab.sees("1 / 3 for Student 1 and 2 others");
  for (const student of group.slice(0, 3)) await room.gradebook(student, 1);
  expect((await room.teacher.read(group[3]!.id)).state).toBe("WAITING");

  await tab.sees("The suggestion is hidden");
  expect(await tab.tool.locator("mark, .suggestion").count()).toBe(0);
  await tab.inspect("marking-blind");
});

test("the second of two markers is told, and the first mark stands", async () => {
  const room = await classroom();
  const [student] = await room.handInAll([GOOD]);
  const first = await startMarking(room);
  const second = await startMarking(room, await room.join({ role: "assistant" }));

  await first.press("3", "Enter");
  await room.gradebook(student, 3);
  await second.press("1", "Enter");
  await second.sees("Your 1 for Student 1 was not saved.");
  await second.inspect("marking-conflict");
  expect((await room.teacher.read(student!.id)).answers[0].mark.score).toBe(3);
});

test("the next answer waits for no reply, and a mark that was cut off can be saved again", async () => {
  const room = await classroom();
  const students = await room.handInAll([GOOD, POOR]);
  const tab = await startMarking(room);
  const student = students[(await answerOn(tab)) === GOOD ? 0 : 1];

  await tab.cutOff("MarkingQueue");
  const reconnect = await tab.cutOff("MarkAnswers");
  await pressToMoveOn(tab, "2", "Enter");
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.sees("was not saved.");

  await tab.goTo("Overview");
  await reconnect();
  await tab.button("Save again").click();
  await room.gradebook(student, 2);
});

test("a quiz is marked a question at a time, with a digit for each criterion", async () => {
  const criteria = ["Ideas", "Clarity"].map((name) => ({ name, scale: { max: 2 } }));
  const essay = { kind: "ESSAY", text: "Which season do you like best?", criteria };
  const room = await classroom({ title: "Quiz", questions: [SEASONS_QUESTION, essay] });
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
