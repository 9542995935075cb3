import { readArchive } from "../files/archive.js";
import { canvasColumns } from "../files/canvas-export.js";
import { suggestColumns } from "../files/columns.js";
import { numberIn } from "../files/mark-cell.js";
import { isWorksheet } from "../files/moodle-export.js";
import type { TableOptions } from "../files/reader-client.js";
import { readTable, type Table } from "../files/table.js";
import { plainTextOf } from "../intake/outside-answers.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import { ownersIn, type SheetFormat } from "./archive-names.js";
import {
  fromCanvasZip,
  fromQuizReport,
  gradeColumns,
  isGradebook,
  isQuizReport,
} from "./canvas-sheets.js";
import { columnHeaded, type Packed, textIn, type Upload } from "./layout.js";
import { fromPlainTable, fromPlainZip } from "./plain-table.js";
import { fromWorksheet, worksheetMaximum } from "./worksheet.js";

export type GivenFile = readonly [Uint8Array, TableOptions];

export interface UploadRequest {
  sheet?: GivenFile;
  archive?: Uint8Array;
  /** The sheet's column of answers for each question, or the gradebook's column for the assignment. */
  columns: number[];
}

const SAMPLE_LENGTH = 120;

const tableIn = ([bytes, options]: GivenFile) => readTable(bytes, { ...options, keepHtml: true });

function formatOf(table: Table): SheetFormat {
  if (isWorksheet(table.headings)) return "MOODLE_WORKSHEET";
  return isGradebook(table) || isQuizReport(table) ? "CANVAS_GRADEBOOK" : "TABLE";
}

/** What a sheet is, and the columns to choose from. */
export async function previewUpload(sheet: GivenFile) {
  const table = await tableIn(sheet);
  const { headings, rows } = table;
  const format = formatOf(table);
  const about = (column: number, maximum?: number, isLikely = true) => {
    const samples = rows.slice(0, 50).map((row) => plainTextOf(textIn(table, row, column)));
    const sample =
      samples
        .find(Boolean)
        ?.slice(0, SAMPLE_LENGTH)
        .replace(/\p{Surrogate}$/u, "") ?? "";
    return { column, heading: headings[column] ?? "", maximum, sample, isLikely };
  };
  const found = { format, rowCount: rows.length, needsArchive: false };
  if (format === "MOODLE_WORKSHEET") {
    const text = columnHeaded(table, "online text");
    const columns = [about(Math.max(0, text), worksheetMaximum(table))];
    return { ...found, needsArchive: text < 0, columns };
  }
  if (isQuizReport(table)) {
    const columns = canvasColumns(headings).map(({ text }) =>
      about(text, numberIn(headings[text + 1] ?? ""), false),
    );
    return { ...found, columns };
  }
  if (format === "CANVAS_GRADEBOOK") {
    const columns = gradeColumns(table).map(({ column, maximum }) => about(column, maximum, false));
    return { ...found, needsArchive: true, columns };
  }
  const likely = suggestColumns(table).map(({ text }) => text);
  const offered = [...headings.keys()].filter((column) => column < 200 || likely.includes(column));
  return {
    ...found,
    columns: offered.map((column) => about(column, undefined, likely.includes(column))),
  };
}

async function unpack(archive: Uint8Array, known: SheetFormat | undefined) {
  const files = await readArchive(archive);
  const { format, owners, strays, refusal } = ownersIn([...files.keys()], known);
  if (refusal) throw new AppError("INVALID_INPUT", refusal);
  const packed = owners.map(({ id, name, files: own }): Packed => {
    const typed = own
      .filter(({ isTyped }) => isTyped)
      .map(({ path }) => Buffer.from(files.get(path) ?? []).toString());
    const isLink = (file: { name: string }) =>
      format === "CANVAS_GRADEBOOK" && file.name === "link.html";
    // Canvas puts the assignment's and the student's names above the text.
    const heading = format === "CANVAS_GRADEBOOK" ? /<h1[^]*?<\/h1>/i : /^$/;
    return {
      ...{ id, name, isOtherMedium: own.some(isLink) },
      text: { text: typed.join("<p>").replace(heading, ""), isHtml: true },
      files: own
        .filter((file) => !file.isTyped && !isLink(file))
        .map(({ path, name }) => {
          const bytes = files.get(path);
          return bytes?.length ? { name, bytes } : { name, missing: "EMPTY" as const };
        }),
    };
  });
  return { format, packed, strays };
}

const MISMATCH: Record<SheetFormat, string> = {
  MOODLE_WORKSHEET: 'A worksheet goes with the zip from Moodle\'s "Download all submissions".',
  CANVAS_GRADEBOOK:
    'A gradebook goes with the zip from Canvas\'s "Download Submissions". That has no ids while grading is anonymous.',
  TABLE: "Upload this sheet or this zip, and not both.",
};

export async function readUpload(
  { sheet, archive, columns }: UploadRequest,
  known: SheetFormat | undefined,
): Promise<Upload & { strays: string[] }> {
  const table = sheet && (await tableIn(sheet));
  checkLimit("studentsPerUpload", table?.rows.length ?? 0, "rows");
  const zip = archive && (await unpack(archive, table ? formatOf(table) : known));
  checkLimit("studentsPerUpload", zip?.packed.length ?? 0, "students");
  const format = table ? formatOf(table) : zip?.format;
  if (!format) throw new AppError("INVALID_INPUT", "Give a sheet, a zip, or both.");
  if (zip?.packed.length === 0 && !table) {
    throw new AppError(
      "FILE_HAS_NO_TEXT",
      "This zip holds no work that is named as the earlier uploads were.",
    );
  }
  const hasAnswers = table && (format === "TABLE" || isQuizReport(table));
  if (zip ? hasAnswers || zip.packed.length === 0 : format === "CANVAS_GRADEBOOK" && !hasAnswers) {
    throw new AppError("INVALID_INPUT", hasAnswers ? MISMATCH.TABLE : MISMATCH[format]);
  }
  const strays = zip?.strays ?? [];
  if (format === "MOODLE_WORKSHEET") return { ...fromWorksheet(table, zip?.packed), strays };
  if (zip && format === "TABLE") return { ...fromPlainZip(zip.packed), strays };
  if (zip || !table) return { ...fromCanvasZip(zip?.packed ?? [], table, columns[0]), strays };
  if (
    new Set(columns).size < columns.length ||
    columns.some((at) => table.headings[at] === undefined)
  ) {
    throw new AppError(
      "TABLE_COLUMNS",
      "Choose a different column of the sheet for each question.",
    );
  }
  return { ...(format === "TABLE" ? fromPlainTable : fromQuizReport)(table, columns), strays };
}
