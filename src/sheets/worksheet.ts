// Moodle's grading worksheet: mod/assign/gradingtable.php and feedback/offline/importgradeslib.php.
import { inForm } from "../../models/text/unicode.js";
import { numberIn } from "../files/mark-cell.js";
import type { Table, TableRow } from "../files/table.js";
import { plainTextOf } from "../intake/outside-answers.js";
import { AppError } from "../runtime/errors.js";
import { cellIn, columnHeaded, type Entry, type Packed, textIn, type Upload } from "./layout.js";

/** By the last, Moodle leaves alone a grade that has changed there since the download. */
const HEADINGS = ["Identifier", "Full name", "Last modified (grade)"];

export function worksheetMaximum(table: Table): number | undefined {
  const [first] = table.rows;
  return first && numberIn(cellIn(first, columnHeaded(table, "maximum grade")));
}

/** Moodle takes these characters out of the names in a zip, or puts spaces for them. */
const lettersOf = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, "");

/** What is left of a group's name in a zip. A group has nothing else to be known by, so no more is dropped. */
const inZip = (name: string) =>
  inForm("NFC", name)
    .replace(/&?amp;|[&<>"`|':\\/]|\.{2,}/g, "")
    .replace(/[\s_*?]+/g, " ")
    .trim();

const cellUnder = (table: Table, row: TableRow | undefined, heading: string) =>
  row ? cellIn(row, columnHeaded(table, heading)) : "";

function entryFrom(
  table: Table,
  rows: TableRow[],
  answer: Entry["answers"][number],
  group?: string,
): Entry {
  const read = (row: TableRow | undefined, heading: string) => cellUnder(table, row, heading);
  const [row] = rows;
  const [grade, maximum] = [numberIn(read(row, "grade")), worksheetMaximum(table)];
  const [handedIn, graded] = ["submission", "grade"].map((what) =>
    Date.parse(read(row, `last modified (${what})`)),
  ) as [number, number];
  const comment = plainTextOf({ text: read(row, "feedback comments"), isHtml: true });
  const isCurrent = Number.isNaN(graded + handedIn) ? undefined : graded >= handedIn;
  const mark =
    grade !== undefined && maximum ? { share: grade / maximum, comment, isCurrent } : undefined;
  // Moodle would refuse such a row's grade, and still replace its comment.
  const open = rows.filter((each) => read(each, "grade can be changed") !== "No");
  const isDraft = /^(Draft|No submission|Reopened)/.test(read(row, "status"));
  return {
    id: group ? `group ${group}` : read(row, "identifier").replace(/\D/g, ""),
    name: group ?? (read(row, "full name") || null),
    grades: open.flatMap((each) => numberIn(read(each, "grade")) ?? []),
    rows: open.map((each) => HEADINGS.map((heading) => read(each, heading.toLowerCase()))),
    answers: [{ ...answer, mark }],
    skipped: isDraft
      ? "not handed in"
      : open.length === 0
        ? "locked or overridden in Moodle"
        : undefined,
  };
}

/** A zip numbers a group's work by the group's id, which may equal some participant's. */
function entryFor(table: Table, { id, name, ...answer }: Packed): Entry {
  const left = { id: `folder ${id}`, name, rows: [], answers: [] };
  const groupOf = (row: TableRow) => cellUnder(table, row, "group");
  const hasGroups = columnHeaded(table, "group") >= 0;
  const members = table.rows.filter((row) => groupOf(row) && inZip(groupOf(row)) === inZip(name));
  const [group, another] = new Set(members.map(groupOf));
  if (another) {
    return { ...left, skipped: "as two groups have this name in a zip (rename one in Moodle)" };
  }
  if (group) return entryFrom(table, members, answer, group);
  const hasNames = columnHeaded(table, "full name") >= 0;
  const own = table.rows.filter(
    (row) =>
      cellUnder(table, row, "identifier").replace(/\D/g, "") === id &&
      (hasNames ? lettersOf(cellUnder(table, row, "full name")) === lettersOf(name) : !hasGroups),
  );
  return own.length > 0
    ? entryFrom(table, own, answer)
    : { ...left, skipped: "not in the worksheet" };
}

/** A group's online text is in the row of each member, and is one piece of work, as in its zip. */
function typedEntries(table: Table, column: number): Entry[] {
  const groups = new Map<string, TableRow[]>();
  for (const row of table.rows) {
    const group = cellUnder(table, row, "group");
    groups.set(group, [...(groups.get(group) ?? []), row]);
  }
  const answerIn = (row: TableRow) => ({ text: textIn(table, row, column), files: [] });
  return [...groups].flatMap(([group, rows]) => {
    const [first] = rows;
    return group && first && rows.every((row) => cellIn(row, column) === cellIn(first, column))
      ? entryFrom(table, rows, answerIn(first), group)
      : rows.map((row) => entryFrom(table, [row], answerIn(row)));
  });
}

export function fromWorksheet(table: Table | undefined, packed: Packed[] | undefined): Upload {
  const upload = { format: "MOODLE_WORKSHEET" as const, headings: HEADINGS };
  if (!table) {
    throw new AppError(
      "INVALID_INPUT",
      "Upload this zip together with its grading worksheet. The zip alone does not say whether a folder is a student's or a group's.",
    );
  }
  if (columnHeaded(table, "scale") >= 0) {
    throw new AppError(
      "TABLE_COLUMNS",
      'This assignment is graded on a scale. In Moodle, set its type to "Point", and download the worksheet again.',
    );
  }
  const text = columnHeaded(table, "online text");
  if (!packed && text < 0) {
    throw new AppError(
      "TABLE_COLUMNS",
      'This worksheet holds no answers. Upload it together with the zip from "Download all submissions".',
    );
  }
  const entries = packed?.map((owner) => entryFor(table, owner)) ?? typedEntries(table, text);
  return { ...upload, maxima: [worksheetMaximum(table)], entries };
}
