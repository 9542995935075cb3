import { expect, test } from "vitest";
import { GOOD } from "../support/school.js";
import { useCampus } from "./campus.js";
import type { Tab } from "./tab.js";

const { school, classroom } = useCampus();
const exists = async ({ id }) => (await school.app.db.assignment.count({ where: { id } })) === 1;

async function askToDelete(tab: Tab) {
  await tab.goTo("Settings");
  await tab.button("Delete the assignment").click();
}

test("a trial is deleted once its owner has confirmed the work that goes with it", async () => {
  const room = await classroom({ releasePolicy: "ALWAYS", maxAttempts: 2 });
  const { assignment, teacher } = room;
  const tester = await room.join({ role: "testStudent" });
  await teacher.mark(await tester.submit(assignment, GOOD), 2);
  await room.gradebook(tester, 2);
  const tab = await room.openAs(teacher);
  const other = await room.openAs(teacher, tab);
  await askToDelete(other);
  await other.sees("1 submission,");

  await askToDelete(tab);
  await tab.sees("1 submission,");
  await tab.inspect("delete-assignment");
  await tab.button("Keep it").press("Enter");
  await tab.hasFocusOn(tab.button("Delete the assignment"));

  await askToDelete(tab);
  await tab.sees("1 submission,");
  await tester.submit(assignment, GOOD);
  await tab.button("Delete for good").click();
  await tab.sees("Nothing was deleted");
  await tab.sees("2 submissions,");

  let mend = await tab.cutOff("DeleteAssignment");
  await tab.button("Delete for good").click();
  await tab.sees("cannot be reached");
  expect(await exists(assignment)).toBe(true);
  await mend();

  mend = await tab.cutOff("DeleteAssignment", "reply");
  await tab.button("Delete for good").click();
  await expect.poll(() => exists(assignment), { timeout: 60_000 }).toBe(false);
  await tab.sees("cannot be reached");
  await mend();
  await tab.button("Delete for good").click();
  await tab.sees("Create assignment");

  const next = await teacher.create({ title: "Tides" });
  await other.button("Delete for good").click();
  await other.sees("Tides");
  await other.goTo("Settings");
  expect(await other.field("Title").inputValue()).toBe("Tides");
  await teacher.mark(await tester.submit(next, GOOD), 3);
  await room.gradebook(tester, 3);
});

test("a real student's draft or submission keeps an assignment, and the page says so", async () => {
  const { assignment, teacher, join, openAs } = await classroom();
  const tab = await openAs(teacher);
  await askToDelete(tab);
  await tab.sees("deleted for good");

  const student = await join();
  const writing = await openAs(student);
  await writing.tool.getByRole("textbox").fill(GOOD);
  await expect.poll(() => school.app.db.draft.count(), { timeout: 60_000 }).toBe(1);
  await tab.button("Delete for good").click();
  await tab.sees("Their drafts would be lost.");

  await tab.press("Escape");
  await student.submit(assignment, GOOD);
  await askToDelete(tab);
  await tab.sees("submissions from a course's students");
  expect(await tab.button("Delete for good").count()).toBe(0);
  expect(await exists(assignment)).toBe(true);
});
