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
  const id = onlyOne(columnsFor("id", headings));
  const score = onlyOne(columnsFor("score", headings));
  const texts = columnsFor("text", headings);
  if (texts.length > 0) return texts.map((text) => ({ text, score, id }));
  return [...moodleColumns(headings, score), ...canvasColumns(headings)].map((columns) => ({
    ...columns,
    id,
  }));
}

function onlyOne(columns: number[]): number | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}
