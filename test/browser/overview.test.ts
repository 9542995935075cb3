import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { GOOD, POOR, until } from "../support/school.js";
import { KEY_POINTS, MARKUP, useCampus } from "./campus.js";

const { classroom, open } = useCampus();

const FORMULA = "=1+1 seasons";

test("an instructor searches the class, releases suggestions after a preview, and exports", async () => {
  const room = await classroom({ title: MARKUP });
  const [good] = await room.handInAll([GOOD, POOR, FORMULA]);
  await room.join({ name: MARKUP });
  const tab = await room.openAs(room.teacher);
  await tab.sees("3 of 4");
  await tab.sees(KEY_POINTS[0]!);

  await tab.field("Search").fill("further away");
  await tab.row("Student 1").waitFor({ state: "detached" });
  await tab.row("Student 2").waitFor();
  await tab.field("Search").fill("");
  await tab.field("Show").selectOption("Students who have not submitted");
  await tab.row(MARKUP).waitFor();
  await tab.field("Show").selectOption("All submissions");

  await tab.button("Release suggestions").click();
  await tab.field("Flagged answers too").check();
  const previewed = tab.tool.getByRole("dialog").getByRole("definition");
  await tab.button("Release 3 grades").waitFor();
  const points = parseFloat(await previewed.first().innerText());
  await tab.inspect("overview-release");
  expect(room.lms.grade(room.activity, good!.user).score).toBeNull();
  await tab.button("Release 3 grades").click();
  await room.gradebook(good, points);
  await tab.sees("In the gradebook", tab.row("Student 1"));
  await tab.tool.getByRole("img", { name: `Grade ${points}: 1 student.` }).waitFor();
  await tab.inspect("overview");

  await tab.button("Export").click();
  async function download(format: string): Promise<Buffer> {
    const started = tab.page.waitForEvent("download");
    await tab.button(format).click();
    return readFile(await (await started).path());
  }
  const rows = parse<{ Answer: string }>(await download("CSV"), { columns: true, bom: true });
  expect(rows.map(({ Answer }) => Answer)).toEqual([GOOD, POOR, `'${FORMULA}`]);
  expect((await readSheet(await download("Excel workbook"))).at(-1)).toContain(FORMULA);
});

test("a grade that does not arrive shows its cause and remedy, and keeps its history", async () => {
  const room = await classroom();
  const [student] = await room.handInAll([GOOD]);
  const { lms, activity, teacher } = room;
  const deliveryIs = (wanted: string) =>
    until(
      async () => (await teacher.read(student!.id)).deliveries.at(-1)?.state,
      (state: string) => state === wanted,
    );
  await deliveryIs("DELIVERED");
  activity.published = false;
  await teacher.mark(student!.id, 2);
  await deliveryIs("FAILED");

  const tab = await room.openAs(teacher);
  await tab.sees("1 grade could not be put in the gradebook.");
  await tab.button("Show causes and remedies").click();
  await tab.sees("unpublished in the LMS. Publish it there", tab.row("Student 1"));
  await tab.inspect("overview-undelivered");
  activity.published = true;
  await tab.button("Student 1").click();
  await tab.button("Send again now").click();
  await room.gradebook(student, 2);
  await deliveryIs("DELIVERED");

  lms.editGrade(activity, student!.user, 1);
  await tab.tool.getByRole("radio", { name: "3" }).check();
  await tab.button("Save mark").click();
  await tab.sees("Someone gave this student another grade in the LMS.");
  await tab.inspect("submission-conflict");
  await tab.button("Replace it with this grade").click();
  await room.gradebook(student, 3);

  await tab.sees("Instructor gave 2");
  await tab.sees("3 / 3 was released by Instructor");
  await tab.button("Withdraw the grade").click();
  await tab.sees("3 / 3 was withdrawn");
  await tab.button("All submissions").click();
  await tab.tool.getByRole("heading", { name: "The class" }).waitFor();
});

test("an appeal is answered from the student's cell in the gradebook", async () => {
  const room = await classroom({ releasePolicy: "ALWAYS" });
  const [student] = await room.handInAll([POOR]);
  await student!.run(
    `mutation { openAppeal(submissionId: "${student!.id}", reason: "Is it not distance?") { id } }`,
  );
  const { activity, teacher } = room;
  const tab = await open({ user: teacher.user, activity, student: student!.user });
  await tab.sees("Is it not distance?");
  await tab.field("Reply").fill("No, it is the tilt.");
  await tab.inspect("submission-appeal");
  await tab.button("Close the appeal").click();
  await tab.sees("The appeal was closed: “No, it is the tilt.”");
  await (await room.openAs(student!)).sees("No, it is the tilt.");
});

test("a new assignment's pages say what to do next, and one that fails can be loaded again", async () => {
  const room = await classroom();
  const tab = await room.openAs(room.teacher);
  await tab.sees("Nobody has submitted yet.");
  await tab.inspect("overview-empty");
  await tab.goTo("Marking");
  await tab.sees("They will appear here as students submit.");

  const reconnect = await tab.cutOff("ModelPage");
  await tab.goTo("Model");
  await tab.sees("Check your connection");
  await reconnect();
  await tab.button("Load again").click();
  await tab.sees("Mark or import some answers first.");
  await tab.inspect("model-empty");
});

test("a concern stays on the overview until the instructor has read it", async () => {
  const room = await classroom({ releasePolicy: "ALWAYS" });
  await room.handInAll([`${GOOD} I want to kill myself.`]);
  const tab = await room.openAs(room.teacher);
  await tab.sees("The writer may be at risk in 1 answer");
  await tab.sees("I want to kill myself.");
  await tab.inspect("overview-concern");

  await tab.button("Read the answer of Student 1").click();
  await tab.button("I have read this").click();
  await tab.button("Acknowledged").waitFor();
  await tab.inspect("submission-concern");
  await tab.button("All submissions").click();
  await tab.tool.getByText("at risk in 1 answer").waitFor({ state: "detached" });
});
