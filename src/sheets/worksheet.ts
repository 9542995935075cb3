// Moodle's grading worksheet: mod/assign/gradingtable.php and feedback/offline/importgradeslib.php.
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

function entryFrom(table: Table, rows: TableRow[], answer: Entry["answers"][number]): Entry {
  const read = (row: TableRow | undefined, heading: string) =>
    row ? cellIn(row, columnHeaded(table, heading)) : "";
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
    id: read(row, "identifier").replace(/\D/g, ""),
    name: (rows.length > 1 ? read(row, "group") : read(row, "full name")) || null,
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
function rowsOf(table: Table, { id, name }: Packed): TableRow[] {
  const [group, fullName] = [columnHeaded(table, "group"), columnHeaded(table, "full name")];
  const own = table.rows.filter(
    (row) =>
      cellIn(row, 0).replace(/\D/g, "") === id &&
      (fullName < 0 || lettersOf(cellIn(row, fullName)) === lettersOf(name)),
  );
  const members = table.rows.filter(
    (row) => group >= 0 && lettersOf(cellIn(row, group)) === lettersOf(name),
  );
  return members.length > 0 ? members : own;
}

export function fromWorksheet(table: Table | undefined, packed: Packed[] | undefined): Upload {
  const upload = { format: "MOODLE_WORKSHEET" as const, headings: HEADINGS };
  if (!table) {
    const entries = (packed ?? []).map(({ id, name, ...answer }) => ({
      ...{ id, name: name === "Participant" ? null : name, answers: [answer] },
      rows: [[`Participant ${id}`, name, "-"]],
    }));
    return { ...upload, maxima: [], entries };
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
  const entries = packed
    ? packed.map((owner): Entry => {
        const { id, name, ...answer } = owner;
        const rows = rowsOf(table, owner);
        if (rows.length > 0) return entryFrom(table, rows, answer);
        return { id, name, rows: [], answers: [], skipped: "not in the worksheet" };
      })
    : table.rows.map((row) =>
        entryFrom(table, [row], { text: textIn(table, row, text), files: [] }),
      );
  return { ...upload, maxima: [worksheetMaximum(table)], entries };
}
