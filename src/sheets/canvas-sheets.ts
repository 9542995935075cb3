// Canvas's gradebook and its quizzes' student analysis. lib/gradebook_importer.rb reads what goes back.
import { canvasColumns, isCanvasPoints } from "../files/canvas-export.js";
import { numberIn } from "../files/mark-cell.js";
import type { Table, TableRow } from "../files/table.js";
import { AppError } from "../runtime/errors.js";
import {
  cellIn,
  columnHeaded,
  type Entry,
  type Packed,
  rounded,
  textIn,
  type Upload,
} from "./layout.js";

/** Canvas wants these three first, and knows the student by the second. */
const HEADINGS = ["Student", "ID", "Section"];
const upload = { format: "CANVAS_GRADEBOOK" as const, headings: HEADINGS };

export function isGradebook(table: Table): boolean {
  return (
    table.pointsPossible !== undefined &&
    /^(Student|LastName)$/.test(table.headings[0] ?? "") &&
    columnHeaded(table, "section") > 0
  );
}

/** The assignments' columns, with what each is out of. */
export function gradeColumns({ headings, pointsPossible = [] }: Table) {
  return headings.flatMap((heading, column) => {
    const maximum = numberIn(pointsPossible[column] ?? "");
    return /\(\d+\)$/.test(heading) && maximum ? { column, heading, maximum } : [];
  });
}

export function fromCanvasZip(packed: Packed[], table?: Table, column?: number): Upload {
  const target = table && gradeColumns(table).find((each) => each.column === column);
  if (table && !target) {
    throw new AppError("TABLE_COLUMNS", "Choose the gradebook's column for this assignment.");
  }
  const entries = packed.map(({ id, name, ...answer }): Entry => {
    const own = { id, lmsUserId: id, name, rows: [[name, id, ""]], answers: [answer] };
    if (!table || !target) return own;
    const row = table.rows.find((each) => cellIn(each, columnHeaded(table, "id")) === id);
    if (!row) return { ...own, skipped: "not in the gradebook" };
    const cell = cellIn(row, target.column);
    const points = numberIn(cell);
    const isSplit = table.headings[0] === "LastName";
    const listed = isSplit ? `${cellIn(row, 0)}, ${cellIn(row, 1)}` : cellIn(row, 0);
    const mark = points === undefined ? undefined : { share: points / target.maximum };
    const isOther = points === undefined && !/^(|-|N\/A)$/i.test(cell);
    return {
      ...own,
      name: listed,
      grades: points === undefined ? [] : [points],
      rows: [[listed, id, cellIn(row, columnHeaded(table, "section"))]],
      answers: [{ ...answer, mark }],
      skipped: /^EX$/i.test(cell) ? "excused" : isOther ? "already graded in Canvas" : undefined,
    };
  });
  return { ...upload, column: target?.heading, maxima: [target?.maximum], entries };
}

export const isQuizReport = (table: Pick<Table, "headings">) =>
  ["id", "score"].every((name) => columnHeaded(table, name) >= 0) &&
  table.headings.some((_, column) => isCanvasPoints(table.headings, column));

/** Only a quiz's total can be imported, so each student's points for the other questions are kept. */
export function fromQuizReport(table: Table, columns: number[]): Upload {
  if (!columns.every((column) => isCanvasPoints(table.headings, column + 1))) {
    throw new AppError("TABLE_COLUMNS", "A chosen column is not one of the quiz's questions.");
  }
  const read = (row: TableRow, heading: string) => cellIn(row, columnHeaded(table, heading));
  const maxima = columns.map((column) => numberIn(table.headings[column + 1] ?? ""));
  const byAttempt = table.rows.toSorted(
    (a, b) => Number(read(a, "attempt")) - Number(read(b, "attempt")),
  );
  const latest = new Map(byAttempt.map((row) => [read(row, "id"), row]));
  const others = canvasColumns(table.headings).flatMap(({ text }) =>
    columns.includes(text) ? [] : text + 1,
  );
  const bestEarlier = new Map<string, number>();
  for (const row of table.rows) {
    const [id, score] = [read(row, "id"), numberIn(read(row, "score")) ?? 0];
    if (latest.get(id) !== row) bestEarlier.set(id, Math.max(score, bestEarlier.get(id) ?? 0));
  }
  const entries = [...latest].map(([id, row]): Entry => {
    const earned = columns.map((column) => numberIn(cellIn(row, column + 1)) ?? 0);
    const total = numberIn(read(row, "score"));
    const otherPoints = others.reduce((sum, at) => sum + (numberIn(cellIn(row, at)) ?? 0), 0);
    const grade = (total ?? 0) - otherPoints;
    // The report does not say which attempt the quiz keeps, so the latest could lower the grade.
    const mayLower = (bestEarlier.get(id) ?? -Infinity) > rounded(otherPoints);
    const submittedAt = new Date(read(row, "submitted"));
    return {
      ...{ id, lmsUserId: id, name: read(row, "name") || null },
      rows: [[read(row, "name"), id, read(row, "section")]],
      submittedAt: submittedAt.getFullYear() > 2000 ? submittedAt : undefined,
      otherPoints,
      adjustment: earned.reduce((rest, points) => rest - points, grade),
      grades: [grade],
      answers: columns.map((column, place) => {
        const [points, maximum] = [earned[place], maxima[place]];
        // An essay has 0 points until it is marked, so a 0 is taken for no mark.
        const mark = points && maximum ? { share: points / maximum, isCurrent: true } : undefined;
        return { text: textIn(table, row, column), files: [], mark };
      }),
      skipped:
        !/^\d+$/.test(id) || total === undefined
          ? "without an id or a score"
          : mayLower
            ? "as an earlier attempt may score higher (keep only the row of the attempt that counts)"
            : undefined,
    };
  });
  return { ...upload, maxima, entries };
}
