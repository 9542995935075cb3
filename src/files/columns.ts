import { canvasColumns } from "./canvas-export.js";
import { columnsFor } from "./headings.js";
import { moodleColumns } from "./moodle-export.js";
import type { Table } from "./table.js";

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
export function suggestColumns({ headings }: Pick<Table, "headings">): Columns[] {
  const plain = columnsFor("text", headings);
  const texts = plain.length > 0 ? plain : quizColumns(headings).map(({ text }) => text);
  return texts.map((text) => columnsAround(headings, text));
}

/** The mark and id that go with a column of answers. */
export function columnsAround(headings: readonly string[], text: number): Columns {
  const { score } = quizColumns(headings).find((question) => question.text === text) ?? {
    score: onlyOne(columnsFor("score", headings)),
  };
  return { text, score, id: onlyOne(columnsFor("id", headings)) };
}

function quizColumns(headings: readonly string[]): Columns[] {
  const quizGrade = onlyOne(columnsFor("score", headings));
  return [...moodleColumns(headings, quizGrade), ...canvasColumns(headings)];
}

function onlyOne(columns: number[]): number | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}
