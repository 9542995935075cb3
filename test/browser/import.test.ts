import { expect, test } from "vitest";
import { workbook } from "../files/sample-files.js";
import { useCampus } from "./campus.js";

const { school, classroom } = useCampus("moodle");

const lines = (...rows: string[]) => rows.join("\r\n");

async function openExamples() {
  const room = await classroom();
  const tab = await room.openAs(room.teacher);
  await tab.goTo("Examples");
  async function stored() {
    const where = { questionId: room.assignment.questions[0].id };
    const examples = await school.app.db.example.findMany({ where });
    return Object.fromEntries(examples.map(({ text, score }) => [text, score]));
  }
  return { tab, stored };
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
