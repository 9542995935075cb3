import { expect, test } from "vitest";
import { GOOD, POOR, QUESTION, until } from "../support/school.js";
import { useCampus } from "./campus.js";
import type { Tab } from "./tab.js";

const { school, classroom } = useCampus("moodle");

const POINTS = [
  "Earth's axis is tilted",
  "The sunlight is more or less direct",
  "Days are longer or shorter",
];
const BY_POINTS = {
  ...QUESTION,
  keyPoints: POINTS.map((text) => ({ text })),
  showsKeyPoints: true,
};
const TILT = "The Earth's axis is tilted. It is also further from the Sun in winter.";
const levels = (...descriptors: string[]) => ({
  scale: { min: 1, max: descriptors.length },
  levels: descriptors.map((descriptor, place) => ({ score: place + 1, descriptor })),
});
const ESSAY = {
  kind: "ESSAY",
  text: "Which season do you like best?",
  criteria: ["Ideas", "Order", "Words", "Spelling"].map((name) => ({
    name,
    ...levels(
      `${name}: little to go on.`,
      `${name}: uneven, with good moments.`,
      `${name}: sound.`,
      `${name}: a pleasure throughout.`,
    ),
  })),
};

/** What a Moodle frame leaves of a 1366×768 screen. */
async function startMarking(room, marker = room.teacher): Promise<Tab> {
  const tab = await room.openAs(marker);
  await tab.button("Start marking").click();
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.page
    .locator("iframe[name=tool]")
    .evaluate(({ style }) => Object.assign(style, { maxWidth: "830px", height: "420px" }));
  return tab;
}

const item = (tab: Tab, text: string) => tab.tool.getByRole("checkbox", { name: text });
const textOn = (tab: Tab) => tab.region("Answer").locator(".prose").first().innerText();
const markOf = async (room, { id }) =>
  (await room.teacher.read(id, "answers { mark { score comment points { met } } }")).answers[0]
    .mark;

async function tick(tab: Tab, ...wanted: boolean[]) {
  for (const [place, isWanted] of wanted.entries()) {
    if ((await item(tab, POINTS[place]).isChecked()) !== isWanted)
      await tab.press(String(place + 1));
  }
}

function select(tab: Tab, words: string) {
  return tab
    .region("Answer")
    .locator(".prose")
    .first()
    .evaluate((prose, wanted) => {
      const pieces = [...prose.querySelectorAll("[data-start]")].map((piece) => piece.firstChild);
      const piece = pieces.find((each) => each.textContent.includes(wanted));
      const start = piece.textContent.indexOf(wanted);
      getSelection().setBaseAndExtent(piece, start, piece, start + wanted.length);
    }, words);
}

/** Whether each is whole inside the frame, and inside every pane that scrolls. */
async function expectInView(...locators) {
  for (const locator of locators) {
    const share = () =>
      locator.evaluate(
        (element) =>
          new Promise((resolve) =>
            new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio), {
              root: document,
            }).observe(element),
          ),
      );
    await expect.poll(share, { message: String(locator), timeout: 10_000 }).toBeGreaterThan(0.99);
  }
}

test("numbers tick items, a passage takes a comment, and the student reads only what was confirmed", async () => {
  const room = await classroom({ questions: [BY_POINTS] });
  const [student] = await room.handInAll([TILT]);
  const tab = await startMarking(room);
  expect(await item(tab, POINTS[0]).isChecked(), "the model's verdict").toBe(true);
  await expectInView(
    tab.region("Answer").locator(".prose").first(),
    item(tab, POINTS[2]),
    tab.button("Save and next"),
  );

  await tab.tool.getByRole("button", { name: /^Answer key/ }).click();
  await tick(tab, true, false, false);
  await tab.press("7", "Enter");
  await tab.sees("“7” is no item’s key");
  await select(tab, "further from the Sun");
  await tab.button("Comment on it").click();
  await tab.page.keyboard.type("It is nearest in January.");
  await tab.inspect("workspace-points");
  await tab.press("Control+Enter");
  const { comments } = await room.gradebook(student, 1);
  expect(comments.at(-1)).toContain("On “further from the Sun”: It is nearest in January.");

  const page = await room.openAs(student);
  await page.sees("Given by your instructor");
  const list = (name) => page.tool.getByRole("list", { name }).innerText();
  expect(await list("What earned credit")).toMatch(
    /axis is tilted\s+You wrote .*axis is tilted\.?\s+\+1$/,
  );
  expect((await list("What is missing")).split(/\n+/)).toEqual(POINTS.slice(1));
  await page.sees("It is nearest in January.");
  await page.sees(`Work on this point: ${POINTS[1]}`);
  await page.inspect("student-feedback");
});

test("one key accepts an answer, a doubled key does not, and a new item reaches the earlier marks", async () => {
  const room = await classroom({ questions: [BY_POINTS] });
  const texts = [GOOD, TILT, `${POOR} That is all.`];
  const students = await room.handInAll(texts);
  const tab = await startMarking(room);
  const first = students[texts.indexOf(await textOn(tab))];
  // Both in one turn of the page, so that no load on the machine can part them.
  await tab.tool.evaluate(async () => {
    for (let presses = 0; presses < 2; presses++) {
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
      );
      await Promise.resolve();
      await Promise.resolve();
    }
  });
  await tab.sees("may have been a slip");
  expect((await until(() => markOf(room, first), Boolean)).points).toHaveLength(3);
  const verdicts = [
    [true, true, true],
    [true, false, false],
    [false, false, false],
  ];
  for (let left = 2; left > 0; left--) {
    const place = texts.indexOf(await textOn(tab));
    expect(await markOf(room, students[place])).toBeNull();
    await tick(tab, ...verdicts[place]);
    await tab.press("3", "3", "Enter");
    await until(() => markOf(room, students[place]), Boolean);
  }
  await tab.sees("Nothing left to mark");
  const before = (await markOf(room, students[1])).score;

  await tab.button("Edit the rubric").click();
  await tab.button("Add a deduction").click();
  await tab.field("Deduction 1").fill("Says that the Earth is further from the Sun in winter");
  await tab.field("Points off for deduction 1").fill("0.5");
  await tab.inspect("workspace-rubric");
  await tab.button("Save changes").click();
  await tab.button("See who has it").click();
  await tab.sees("Tick the answers that have");
  await item(tab, "Student 1").uncheck();
  await item(tab, "Student 2").check();
  await tab.inspect("workspace-proposals");
  await tab.button("Save these 3").click();
  await room.gradebook(students[1], before - 0.5);
  await tab.sees("Every mark by item has a verdict on it");
  await tab.button("Go on marking").click();

  await tab.button("Edit the rubric").click();
  await tab.field("Points off for deduction 1").fill("1");
  await tab.button("Save changes").click();
  await tab.button("Save and regrade").click();
  await room.gradebook(students[1], before - 1);

  await tab.button("Marked").click();
  await tab.field("Order").selectOption("Highest score");
  await tab.field("Item").selectOption(`Has: ${POINTS[0]}`);
  await tab.sees("2 answers");
  await tab.inspect("workspace-marked");
  await tab.button("Step through them").click();
  await tab.sees(GOOD, tab.region("Answer"));
  await tab.press("ArrowRight");
  await tab.sees("2 of 2");
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.press("4", "Enter");
  await room.gradebook(students[1], before);
});

test("a screenful is confirmed with one key, less what was unticked or never shown", async () => {
  const room = await classroom({ questions: [BY_POINTS] });
  const long = Array.from(
    { length: 30 },
    (_, place) => `Step ${place + 1}:\n    x = ${place}\n`,
  ).join("");
  const texts = ["I think so", "As we learned", "In short", "To be brief"].map(
    (start) => `${start}: Earth's axis is tilted.`,
  );
  const students = await room.handInAll([...texts, `${long}Earth's axis is tilted.`]);
  await school.app.db.prediction.updateMany({ data: { flags: [] } });
  const tab = await startMarking(room);
  await tab.button("Many at once").click();
  await item(tab, "Student 2").uncheck();
  await tab.button("Confirm 3").waitFor();
  await tab.sees("have not scrolled to will wait");
  await tab.press("Enter");
  for (const place of [0, 2, 3]) await room.gradebook(students[place], 1);
  expect([await markOf(room, students[1]), await markOf(room, students[4])]).toEqual([null, null]);

  await tab.button("Undo the last 3").click();
  await until(
    () => markOf(room, students[0]),
    (mark) => mark === null,
  );
  await item(tab, "Student 3").waitFor();
  await tab.inspect("workspace-many");
});

test("a merge keeps the open answer's tick, and what was begun or turned down stays out of a screenful", async () => {
  const room = await classroom({ questions: [BY_POINTS] });
  const students = await room.handInAll([GOOD, TILT, POOR]);
  await school.app.db.prediction.updateMany({ data: { flags: [] } });
  const tab = await startMarking(room);
  const student = students[[GOOD, TILT, POOR].indexOf(await textOn(tab))];
  await tick(tab, false, true, false);
  await tab.field("Comment").fill("Begun.");
  await tab.button("Many at once").click();
  const boxes = tab.tool.getByRole("group", { name: "Answers" }).getByRole("checkbox");
  await tab.sees("2 answers to go");
  await boxes.first().uncheck();
  await tab.button("Marked").click();
  await tab.button("Many at once").click();
  await tab.sees("1 answer to go");

  await tab.button("One by one").click();
  await tab.hasFocusOn(tab.region("Answer"));
  await tab.button("Edit the rubric").click();
  await tab.field("Merge key point 2 into").selectOption(POINTS[0]);
  await tab.button("Save changes").click();
  await tab.sees("Total: 2 / 3");
  await tab.hasFocusOn(tab.tool.getByRole("group", { name: "Text", exact: true }));
  await tab.press("Enter");
  await room.gradebook(student, 2);
  expect((await markOf(room, student)).comment).toBe("Begun.");
});

test("an essay is marked on a grid of levels, and an assistant refers one with a private note", async () => {
  const room = await classroom({ questions: [ESSAY] });
  const [student] = await room.handInAll([
    "I like autumn becuase the air is cool. The leafs turn red and i walk to school in them.",
  ]);
  const assistant = await room.join({ role: "assistant", name: "Assistant" });
  const { person, course } = await assistant.one("{ viewer { person { id } course { id } } }");
  const named = { courseId: course.id, personId: person.id, assistant: true };
  await room.teacher.change("updateStaffMember", "StaffInput", named, "__typename");
  const first = await startMarking(room, assistant);
  await first.button("Note or refer").click();
  await first.field("Note for staff").fill("Is this long enough?");
  await first.button("Refer to an instructor").click();
  await first.sees("Nothing left to mark");

  const tab = await startMarking(room);
  await tab.sees("Is this long enough?");
  await tab.press("3", "2", "4", "1");
  await tab.sees("Total: 10 / 16");
  const grid = (name) => tab.tool.getByRole("radiogroup", { name });
  const descriptor = tab.tool
    .getByText("Spelling: a pleasure throughout.")
    .filter({ visible: true });
  await expectInView(grid("Ideas"), grid("Spelling"), descriptor, tab.button("Save and next"));
  await tab.button("Dismiss the note on “i”").click();
  await tab.button("Comment on “Order”").click();
  await tab.page.keyboard.type("Start with the walk.");
  await tab.inspect("workspace-essay");
  await tab.press("Control+Enter");
  await room.gradebook(student, 10);

  const page = await room.openAs(student);
  await page.sees("Order: uneven, with good moments.");
  await page.sees("Start with the walk.");
  await page.sees("In Spelling, aim for level 2");
  await page.tool.getByRole("button", { name: /^Spelling and grammar/ }).click();
  await page.sees("Try “because”.");
  await page.inspect("student-essay");
  expect(await page.tool.locator("main").innerText()).not.toMatch(/long enough|Amount|“I”/);
});
