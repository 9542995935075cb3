// Moodle's quiz responses report (mod/quiz/report/responses and lib/classes/dataformat.php), and an
// assignment's grading worksheet.
import type { Columns } from "./columns.js";
import { columnsWhere, firstColumns } from "./headings.js";
import type { Table } from "./table.js";

const RESPONSE = /^Response (\d\S*)$/i;
/** A column of the quiz's Grades report, such as "Q. 2 /3.00", pasted beside the responses. */
const QUESTION_MARK = /^Q\. (\S+) \//;

/** The report has only the quiz's grade, which is a question's mark when it is the only one. */
export function moodleColumns(headings: readonly string[], quizGrade?: number): Columns[] {
  const responses = columnsWhere(headings, (heading) => RESPONSE.test(heading));
  const marks = firstColumns(headings.map((heading) => QUESTION_MARK.exec(heading)?.[1]));
  return responses.map((text) => {
    const mark = marks.get(RESPONSE.exec(headings[text] ?? "")?.[1]);
    return { text, score: mark ?? (responses.length === 1 ? quizGrade : undefined) };
  });
}

/** A worksheet's rows are known by this column, as in "Participant 41". */
export const identifierColumn = (headings: readonly string[]) =>
  headings.findIndex((heading) => /^identifier$/i.test(heading));

export function isWorksheet(headings: readonly string[]): boolean {
  const isMoodles = (heading: string) =>
    /^(grade can be changed|last modified \(grade\))$/i.test(heading);
  return (
    headings[0] === "Identifier" || (identifierColumn(headings) >= 0 && headings.some(isMoodles))
  );
}

/** It is HTML even where it does not begin with a tag. */
export function isOnlineText(headings: readonly string[], column: number): boolean {
  return headings[column]?.toLowerCase() === "online text" && isWorksheet(headings);
}

/** Moodle writes "-" for no answer, and an apostrophe before what looks like a formula. */
export function restoreMoodleCells(table: Table): Table {
  if (moodleColumns(table.headings).length === 0) return table;
  const restore = (cell: string) => (cell === "-" ? "" : cell.replace(/^'(?=\s*[=+\-@])/, ""));
  return { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(restore) })) };
}
