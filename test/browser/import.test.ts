import { expect, test } from "vitest";
import { workbook } from "../files/sample-files.js";
import { SEASONS } from "../support/classroom.js";
import { importFile } from "../support/import-file.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { QUESTION } from "../support/school.js";
import { useCampus } from "./campus.js";

const { school, classroom } = useCampus("moodle");

const lines = (...rows: string[]) => rows.join("\r\n");

async function openExamples(settings?: object) {
  const room = await classroom(settings);
  const tab = await room.openAs(room.teacher);
  await tab.goTo("Examples");
  async function stored() {
    const where = { questionId: room.assignment.questions[0].id };
    const examples = await school.app.db.example.findMany({ where });
    return Object.fromEntries(examples.map(({ text, score }) => [text, score]));
  }
  return { room, tab, stored };
}

test("untidy files, and the exports of Moodle and Canvas, import after a preview", async () => {
  const { tab, stored } = await openExamples();
  const files = {
    "untidy.csv": Buffer.from(lines("\uFEFFLast year", "", "RESPONSE;Mark", "", "The tilt;1,5")),
    "sheet.xlsx": await workbook([
      ["Answer", "Grade"],
      ["The angle of sunlight", 2],
    ]),
    "moodle.csv": Buffer.from(
      lines("Last name,First name,State,Grade/3.00,Response 1", "1,Student,Finished,3.00,Low sun"),
    ),
  };
  for (const [name, file] of Object.entries(files)) {
    await tab.upload("Choose a file", name, file);
    await tab.button("Import 1 example").click();
    await tab.sees("Imported 1 example.");
  }

  const canvas = lines(
    "name,id,11: Why rain?,3.0,12: Why seasons?,3.0",
    "Student 1,7,Clouds,0,Short days,1",
  );
  await tab.upload("Choose a file", "canvas.csv", Buffer.from(canvas));
  await tab.sees("This file holds 2 questions.");
  await tab.field("Column of answers").selectOption({ label: "12: Why seasons?" });
  await tab.row("Short days").waitFor();
  await tab.inspect("examples");
  await tab.button("Import 1 example").click();
  await tab.sees("Imported 1 example.");

  expect(await stored()).toEqual({
    "The tilt": 1.5,
    "The angle of sunlight": 2,
    "Low sun": 3,
    "Short days": 1,
  });
});

test("a bad mark names its row, and a legacy encoding is asked about", async () => {
  const { tab, stored } = await openExamples();
  const bad = lines("Answer,Mark", "The tilt,1", "The orbit,good");
  await tab.upload("Choose a file", "bad.csv", Buffer.from(bad));
  await tab.field("Column of marks").selectOption({ label: "Mark" });
  await tab.sees(/row 3/i, tab.tool.getByRole("alert"));

  const legacy = Buffer.from(lines("Answer,Mark", "A tilt of 23°,2"), "latin1");
  await tab.upload("Choose a file", "legacy.csv", legacy);
  await tab.sees("UTF-8", tab.tool.getByRole("alert"));
  await tab.inspect("examples-encoding");
  await tab.field("The file’s encoding").selectOption("windows-1252");
  await tab.button("Import 1 example").click();
  await tab.sees("Imported 1 example.");
  expect(await stored()).toEqual({ "A tilt of 23°": 2 });
});

test("the preview says what is scaled, left out and corrected", async () => {
  const { tab, stored } = await openExamples();
  const report = (mark) =>
    Buffer.from(
      lines(
        "name,id,12: Why seasons?,1.0",
        `Student 1,7,<p>The tilt</p>,${mark}`,
        "Student 2,8,The orbit,0.0",
        `Average,,,${mark / 2}`,
      ),
    );
  await tab.upload("Choose a file", "canvas.csv", report(0.5));
  await tab.sees("0.5 becomes 1.5");
  await tab.sees("the zeros are left out: row 3");
  await tab.sees("Left out as a summary of the others: row 4");

  await tab.field("The marks are out of").fill("0.1");
  // By keyboard, since each new preview changes the height of the frame.
  await tab.field("The HTML tags are part of the answers").press("Space");
  await tab.row("<p>The tilt</p>").waitFor();
  await tab.field("The HTML tags are part of the answers").press("Space");
  await tab.sees("above the 0.1 that it is out of", tab.tool.getByRole("alert"));
  await tab.field("The marks are out of").clear();
  await tab.sees("holds HTML");
  await tab.button("Import 1 example").scrollIntoViewIfNeeded();
  await tab.inspect("examples-notes");
  await tab.button("Import 1 example").click();
  await tab.sees("Imported 1 example.");
  expect(await stored()).toEqual({ "The tilt": 1.5 });

  await tab.upload("Choose a file", "canvas.csv", report(1));
  await tab.field("Every essay is graded: keep the zeros").press("Space");
  await tab.sees("row 2 from 1.5 to 3");
  await tab.button("Import 1 example and correct 1 mark").click();
  await tab.sees("Imported 1 example and corrected 1 mark.");
  expect(await stored()).toEqual({ "The tilt": 3, "The orbit": 0 });
});

test("a rubric's columns are mapped on the page, from the chosen sheet", async () => {
  const criteria = [
    { name: "Ideas", scale: { max: 4 } },
    { name: "Style", scale: { max: 2 } },
  ];
  const { tab, stored } = await openExamples({
    questions: [{ ...QUESTION, scale: undefined, criteria }],
  });
  const headings = ["Answer", "Ideas (out of 8)", "Writing"];
  const file = await workbook([headings, ["Clouds", 0, 0]], [headings, ["The tilt", 6, 2]]);
  await tab.upload("Choose a file", "rubric.xlsx", file);
  await tab.field("Sheet").selectOption("Sheet 2");
  await tab.row("The tilt").waitFor();
  await tab.sees('Choose a column for "Style" too', tab.tool.getByRole("alert"));
  await tab.field("Column for Style").selectOption({ label: "Answer" });
  await tab.sees("cannot share a column", tab.tool.getByRole("alert"));
  await tab.field("Column for Style").selectOption({ label: "Writing" });
  await tab.sees("5 / 6", tab.row("The tilt"));
  await tab.inspect("examples-rubric");
  await tab.button("Import 1 example").click();
  await tab.sees("Imported 1 example.");
  expect(await stored()).toEqual({ "The tilt": 5 });
});

test("a version that is fixed in place goes only with a word before and after", async () => {
  const room = await classroom();
  for (const from of [0, 1]) {
    const rows = SEASONS.examples.filter((_, index) => index % 8 === from);
    const file = lines("text\tscore", ...rows.map(({ text, score }) => `${text}\t${score}`));
    await importFile(room.teacher, room.assignment, file);
    await untilNoJobsAreLeft(school.app);
  }
  const tab = await room.openAs(room.teacher);
  const inUse = (number) =>
    tab
      .row("In use")
      .getByRole("rowheader")
      .getByText(new RegExp(`^${number} `))
      .waitFor();
  await tab.goTo("Model");
  await tab.button("Go back to version 1").click();
  await inUse(1);
  await tab.button("Learn from new marks again").click();
  await inUse(2);
  await tab.button("Go back to version 1").click();
  await inUse(1);

  await tab.goTo("Settings");
  await tab.field("Top score").fill("6");
  await tab.sees("no longer fits the version of its model that is fixed in place");
  await tab.field("Top score").fill("3");
  await tab.field("Question").fill(`${QUESTION.text} Explain.`);
  await tab.field("Your edit of the question is").selectOption("CORRECTION");
  await tab.sees("keeps the version of its model that is fixed in place");
  await tab.button("Save changes").click();
  await tab.sees("Your changes are saved.");
  await tab.goTo("Model");
  await tab.sees("The version in use is fixed");

  await tab.goTo("Examples");
  await tab.button("Remove").last().click();
  await tab.sees("That includes the one you fixed in place");
  await tab.inspect("examples-removal");
  await tab.button("Close").click();
  await tab.button("Remove").last().click();
  await tab.button("Remove it").click();
  await tab.sees("Version 1 of the model, which was fixed in place, is no longer in use.");
  await untilNoJobsAreLeft(school.app);
  await tab.goTo("Model");
  await inUse(3);
  await tab.button("2 versions that you cannot go back to").click();
  await tab.row("Deleted").nth(1).waitFor();
  await tab.inspect("model-history");
  await tab.button("Dismiss").click();
  await tab.button("Dismiss").waitFor({ state: "hidden" });
});
