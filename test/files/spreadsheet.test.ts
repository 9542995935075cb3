import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { readSheet } from "read-excel-file/node";
import { expect, it } from "vitest";
import { writeSpreadsheet } from "../../src/files/spreadsheet.js";

const FORMULAS = ["=1+1", "+1", "- a point", "@SUM(A1)", " =1", "\t=1", "＝1"];
const submitted = new Date("2026-03-02T09:00:00Z");

it("keeps text that looks like a formula as text in CSV, and numbers as numbers", async () => {
  const file = await writeSpreadsheet(
    "csv",
    ["=answer"],
    [...FORMULAS.map((text) => [text]), [-1.5]],
  );
  expect(parse(Buffer.from(file), { bom: true }).flat()).toEqual([
    "'=answer",
    ...FORMULAS.map((text) => `'${text}`),
    "-1.5",
  ]);
});

it("writes CSV that Excel reads as UTF-8, with no cell to split at a semicolon or line break", async () => {
  const file = await writeSpreadsheet(
    "csv",
    ["a", "b", "c", "d", "e"],
    [["é;=1", "x\n=1", true, submitted, null]],
  );
  expect(Buffer.from(file).toString()).toBe(
    '\ufeffa,b,c,d,e\r\n"é;=1","x\n=1",true,2026-03-02T09:00:00.000Z,\r\n',
  );
});

it("writes a workbook whose cells keep their types, and hold no formula", async () => {
  const rows = FORMULAS.map((text) => [text, -1.5, true, null, submitted]);
  const file = await writeSpreadsheet("xlsx", ["a", "b", "c", "d", "e"], rows);
  expect((await readSheet(Buffer.from(file), { trim: false })).slice(1)).toEqual(rows);
  expect(strFromU8(unzipSync(file)["xl/worksheets/sheet1.xml"])).not.toContain("<f");
});

it("says where it cuts a text that no Excel cell can hold", async () => {
  const file = await writeSpreadsheet("xlsx", ["answer"], [["a".repeat(40_000)]]);
  const [, [cell]] = await readSheet(Buffer.from(file));
  expect(cell).toHaveLength(32_767);
  expect(cell).toMatch(/CSV export has the whole text]$/);
});
