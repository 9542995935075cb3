import { describe, expect, test } from "vitest";
import { parse } from "csv-parse/sync";
import { ownersIn } from "../../src/sheets/archive-names.js";
import { docx, workbook, zip } from "../files/sample-files.js";
import { Desk } from "../lms/desk.js";
import { Session } from "../lms/session.js";
import { useSchool } from "../support/school.js";

const school = useSchool();

async function newDesk(questions = 1): Promise<Desk> {
  const { token } = await school.key();
  const desk = new Desk(new Session(`${school.url}/#session=${token}`));
  const question = { kind: "SHORT_ANSWER", text: "Why?", scale: { max: 10 } };
  desk.assignmentId = await desk.session.createAssignment({
    questions: Array.from({ length: questions }, () => question),
  });
  return desk;
}

async function markAll(desk: Desk, marks: Record<string, (number | object)[]>) {
  for (const [name, given] of Object.entries(marks)) {
    await desk.mark(await desk.workOf({ name }), ...given);
  }
  return parse(await desk.returnFile(), { bom: true });
}

const texts = async (desk: Desk) =>
  (await desk.work()).map(({ student, answers }) => [student.name, answers[0].text]);

describe("Moodle's worksheet", () => {
  const worksheet = (...rows: string[]) =>
    [
      '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Online text","Last modified (grade)","Feedback comments"',
      ...rows,
    ].join("\n");
  const row = (id: number, text: string, { status = "Submitted", grade = "", open = "Yes" } = {}) =>
    `"Participant ${id}","Student ${id}",s${id}@example.com,"${status}",${grade},50.00,${open},-,"${text}",-,`;

  test("goes back with only what was marked here, in Moodle's points", async () => {
    const desk = await newDesk();
    const rows = [
      row(1, "<p>The tilt &amp; the orbit.</p>"),
      row(2, "Marked there.", { grade: "40.00" }),
      row(3, "Locked.", { open: "No" }),
      row(4, "", { status: "No submission" }),
      row(5, "Not marked yet."),
    ];
    expect(await desk.upload({ sheet: worksheet(...rows) })).toMatchObject({
      added: 3,
      skipped: [{ reason: "locked or overridden in Moodle" }, { reason: "not handed in" }],
    });
    expect((await texts(desk))[0]).toEqual(["Student 1", "The tilt & the orbit."]);
    expect(await markAll(desk, { "Student 1": [{ score: 7, comment: "1 < 2" }] })).toEqual([
      ["Identifier", "Full name", "Last modified (grade)", "Grade", "Feedback comments"],
      ["Participant 1", "Student 1", "'-", "35", expect.stringContaining("1 &lt;")],
    ]);

    const later = worksheet(row(1, "Another answer."), ...rows.slice(1));
    expect(await desk.upload({ sheet: later })).toMatchObject({
      added: 0,
      replaced: 1,
      unchanged: 2,
    });
    expect(await markAll(desk, {})).toHaveLength(1);
  });

  test("is needed beside its zip", async () => {
    const desk = await newDesk();
    const archive = zip({
      "Student 1_11_assignsubmission_onlinetext/onlinetext.html": "<body><p>Typed.</p></body>",
      "Student 1_11_assignsubmission_file/my_12_notes.txt": "And attached.",
      "__MACOSX/._clutter": "",
    });
    await expect(desk.upload({ archive })).rejects.toThrow("with its grading worksheet");
    const sheet = worksheet(row(11, "")).replace("Student 11", "Student 1");
    expect(await desk.upload({ sheet, archive })).toMatchObject({ added: 1, skipped: [] });
    expect(await texts(desk)).toEqual([["Student 1", "Typed.\n\nAnd attached."]]);
    expect((await markAll(desk, { "Student 1": [4] }))[1]).toEqual(
      expect.arrayContaining(["Participant 11", "20"]),
    );
  });

  test("a later one lets a correction go back, and keeps a grade given in Moodle, in any order and case", async () => {
    const desk = await newDesk();
    const sheet = (modified: string, ...grades: string[]) =>
      [
        "FULL NAME,online text,identifier,GRADE,maximum grade,last modified (grade)",
        ...grades.map((grade, at) => `S${at},A &amp; B,Participant ${at},${grade},10,${modified}`),
      ].join("\n");
    await desk.upload({ sheet: sheet("-", "", "") });
    expect((await texts(desk))[0]).toEqual(["S0", "A & B"]);
    await markAll(desk, { S0: [7], S1: [7] });
    const later = { sheet: sheet("5 May 2026", "7.00", "9.00") };
    expect(await desk.upload(later)).toMatchObject({ unchanged: 1, skipped: [{ name: "S1" }] });
    await desk.upload(later);
    expect((await markAll(desk, { S0: [8] })).slice(1)).toEqual([
      ["Participant 0", "S0", "5 May 2026", "8", expect.any(String)],
    ]);
    expect((await markAll(desk, { S1: [6] })).map((cells) => cells[3])).toEqual([
      "Grade",
      "8",
      "6",
    ]);
  });

  test("gives each group's grade to its own members", async () => {
    const desk = await newDesk();
    const groups = ["Lab 1.11", "Lab 11.1", "Lab 1.11", "A/B", "AB"];
    const sheet = [
      "Identifier,Group,Grade,Maximum grade,Last modified (grade)",
      ...groups.map((group, at) => `Participant ${at + 1},${group},,10,-`),
    ].join("\n");
    const folders = ["Lab 1.11_2", "Lab 11.1_1", "AB_4", "Unlisted_5"];
    const archive = zip(
      Object.fromEntries(folders.map((name) => [`${name}_assignsubmission_file/a.txt`, name])),
    );
    expect(await desk.upload({ sheet, archive })).toMatchObject({
      added: 2,
      skipped: [
        { reason: expect.stringContaining("two groups") },
        { reason: "not in the worksheet" },
      ],
    });
    const rows = await markAll(desk, { "Lab 1.11": [3], "Lab 11.1": [9] });
    expect(
      rows
        .slice(1)
        .map((cells) => `${cells[0]}: ${cells[3]}`)
        .sort(),
    ).toEqual(["Participant 1: 3", "Participant 2: 9", "Participant 3: 3"]);
  });
});

describe("Canvas's gradebook", () => {
  test("names the column for a zip's grades, and an excusal stays", async () => {
    const desk = await newDesk();
    const sheet = [
      "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Essay (8),Current Score",
      "    Points Possible,,,,,5.00,20.00,(read only)",
      '"One, Student",101,s1,s1,Monday,4.00,,80',
      '"Two, Student",102,s2,s2,Monday,,EX,',
    ].join("\n");
    const archive = zip({
      "onestudent_LATE_101_900_my_2_essay.txt": "The tilt.",
      "twostudent_102_text.html": "<h1>Essay: Student Two</h1><p>The orbit.</p>",
    });
    expect(await desk.upload({ sheet, archive, columns: [6] })).toMatchObject({
      added: 1,
      skipped: [{ name: "Two, Student", reason: "excused" }],
    });
    expect(await markAll(desk, { "One, Student": [7] })).toEqual([
      ["Student", "ID", "Section", "Essay (8)"],
      ["One, Student", "101", "Monday", "14"],
    ]);

    await desk.upload({ sheet: sheet.replace("4.00,,", "4.00,EX,"), archive, columns: [6] });
    await desk.upload({ archive });
    expect(await markAll(desk, {})).toHaveLength(1);
    await desk.upload({ sheet, archive, columns: [6] });
    expect(await markAll(desk, {})).toHaveLength(2);
  });

  test("gets a quiz's total, with what its other questions earned", async () => {
    const desk = await newDesk();
    const sheet = [
      "name,id,section,submitted,attempt,11: Pick one,2.0,12: Why?,5.0,n correct,n incorrect,score",
      "Student 1,101,Monday,2026-01-05 10:00:00 UTC,1,B,2.0,The tilt.,0.0,1,0,2.0",
      "Student 2,102,Monday,2026-01-05 10:00:00 UTC,1,B,2.0,The tilt.,5.0,2,0,7.0",
      "Student 2,102,Monday,2026-01-06 10:00:00 UTC,2,A,0.0,The orbit.,0.0,0,1,0.0",
    ].join("\n");
    expect(await desk.upload({ sheet, columns: [7] })).toMatchObject({
      added: 1,
      skipped: [{ name: "Student 2", reason: expect.stringContaining("earlier attempt") }],
    });
    expect((await markAll(desk, { "Student 1": [8] }))[1]).toEqual([
      "Student 1",
      "101",
      "Monday",
      "6",
    ]);

    const imported = sheet.replace("1,0,2.0", "1,0,6.0");
    expect(await desk.upload({ sheet: imported, columns: [7] })).toMatchObject({ unchanged: 1 });
    expect((await markAll(desk, {}))[1][3]).toBe("6");
  });
});

test("any other sheet goes back beside its own ids, and no cell becomes a formula", async () => {
  const desk = await newDesk(2);
  const rows = [
    ["Student ID", "Name", "Why?", "When?"],
    ["007", "=1+1", "The tilt.", "In June."],
  ];
  const sheet = await workbook(rows.map((cells) => cells.map((value) => ({ value }))));
  await expect(desk.upload({ sheet, columns: [2] })).rejects.toThrow("has 2 questions");
  await desk.upload({ sheet, columns: [2, 3] });
  const [headings, cells] = await markAll(desk, { "=1+1": [3, 4] });
  expect(headings).toEqual(["Student ID", "Name", "Question 1", "Question 2", "Grade", "Feedback"]);
  expect(cells.slice(0, 5)).toEqual(["007", "'=1+1", "3", "4", "7"]);
});

test("a zip's students are neither merged nor split", async () => {
  const desk = await newDesk();
  const upload = (...paths: string[]) =>
    desk.upload({ archive: zip(Object.fromEntries(paths.map((path) => [path, path]))) });
  await expect(upload("leeann101_question_456_9001_a.txt")).rejects.toThrow("Canvas quiz");
  await expect(upload("ann_101_1_a.txt", "bob_101_1_a.txt")).rejects.toThrow("same student id");
  expect(await upload("Ann_2026_11_03.txt", "Bob_2026_11_03.txt")).toMatchObject({ added: 2 });

  const paths = ["Cy/essay.txt", "Cy/notes.txt"];
  expect(ownersIn(paths).folder).toBe("Cy");
  expect(ownersIn(paths, null, true).owners).toMatchObject([{ name: "Cy", files: [{}, {}] }]);
  expect(await upload(...paths.map((path) => `work/${path}`))).toMatchObject({ added: 1 });
});

test("what is no upload of work is refused with its cause", async () => {
  const desk = await newDesk();
  await expect(desk.upload({ archive: "PK not a zip" })).rejects.toThrow("not a zip");
  await expect(desk.upload({ archive: docx("<w:p/>") })).rejects.toThrow("not a zip");
  await expect(desk.upload({ archive: zip({ "a.txt": "Cut." }).subarray(0, 60) })).rejects.toThrow(
    /damaged|not a zip/,
  );
  await expect(desk.upload({})).rejects.toThrow("Give a sheet, a zip, or both.");
  expect(await desk.work()).toEqual([]);
});
