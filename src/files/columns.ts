import { canvasColumns } from "./canvas-export.js";
import { formColumns } from "./form-export.js";
import { columnsCalled, columnsFor, columnsWhere } from "./headings.js";
import { numberIn } from "./mark-cell.js";
import { identifierColumn, isWorksheet, moodleColumns } from "./moodle-export.js";
import type { TableHead } from "./table.js";

/** Where the parts of an example are, as positions among a table's headings, from 0. */
export interface Columns {
  text: number;
  score?: number;
  id?: number;
  /** By criterion name. */
  criteria?: Record<string, number>;
}

/**
 * What the headings suggest: one entry for each column that may hold answers, so one for each
 * question of a quiz export. Where several columns could hold the mark, none is suggested.
 */
export function suggestColumns(table: TableHead): Columns[] {
  const { headings } = table;
  const marked = new Set(assignmentColumns(table));
  const plain = columnsFor("text", headings).filter((column) => !marked.has(column));
  const asked = plain.length > 0 ? formColumns(headings) : quizColumns(headings);
  const texts = new Set([...plain, ...asked.map(({ text }) => text)]);
  return [...texts].sort((a, b) => a - b).map(surroundings(table));
}

/** The mark and id that go with a column of answers. A total over several questions is no mark. */
export function columnsAround(table: TableHead, text: number): Columns {
  return surroundings(table)(text);
}

/** Looks through the headings once, however many columns of answers it is then asked about. */
function surroundings(table: TableHead): (text: number) => Columns {
  const { headings, pointsPossible } = table;
  const quiz = new Map(
    quizColumns(headings)
      .map(({ text, score }) => [text, score] as const)
      .reverse(),
  );
  const sole = onlyOne(pointsPossible ? assignmentColumns(table) : columnsFor("score", headings));
  const form = new Set(formColumns(headings).map(({ text }) => text));
  const id = isWorksheet(headings)
    ? identifierColumn(headings)
    : onlyOne(columnsFor("id", headings));
  return (text) => {
    const isTotal = form.size > 0 && !form.has(text);
    const score = quiz.has(text) ? quiz.get(text) : sole;
    return { text, score: isTotal ? undefined : score, id };
  };
}

export function criterionColumn({ headings }: TableHead, name: string): number | undefined {
  return onlyOne(columnsCalled(name, headings));
}

/** In a gradebook these hold the marks, and "Final Score" is that of the whole course. */
function assignmentColumns({ pointsPossible = [] }: TableHead): number[] {
  return columnsWhere(pointsPossible, (cell) => numberIn(cell) !== undefined);
}

function quizColumns(headings: readonly string[]): Columns[] {
  const quizGrade = onlyOne(columnsFor("score", headings));
  return [
    ...moodleColumns(headings, quizGrade),
    ...canvasColumns(headings),
    ...formColumns(headings),
  ];
}

function onlyOne(columns: number[]): number | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}
