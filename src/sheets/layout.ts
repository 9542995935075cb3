// What is kept of an uploaded sheet, so that the same system can import the grades.
import { z } from "zod";
import type { Text } from "../../lti/coursework/coursework.js";
import { isHtmlCell } from "../files/html.js";
import type { Table, TableRow } from "../files/table.js";
import type { OutsideFile } from "../intake/outside-answers.js";
import type { Assignment } from "../runtime/db/generated/client.js";

const layoutSchema = z.object({
  format: z.enum(["MOODLE_WORKSHEET", "CANVAS_GRADEBOOK", "TABLE"]),
  /** Those of the cells that say whose a row is. */
  headings: z.array(z.string()),
  /** Canvas's heading for the assignment, which ends in its id. */
  column: z.string().optional(),
  /** What each question is out of in that system, by its id here. */
  maxima: z.record(z.string(), z.number()),
});
export type Layout = z.infer<typeof layoutSchema>;

export const layoutOf = ({ sheet }: Pick<Assignment, "sheet">) =>
  layoutSchema.safeParse(sheet).data;

export const originSchema = z.object({
  /** Of what was handed in. */
  version: z.string(),
  /** One for each student who gets the grade, under the layout's headings. */
  rows: z.array(z.array(z.string())),
  /** What a quiz's other questions earned. */
  otherPoints: z.number().optional(),
  /** What a quiz's total had beyond its questions' points when the work came in. */
  adjustment: z.number().optional(),
  hasFiles: z.boolean(),
  /** The grades that a sheet has shown or a return file has held. Any other is newly given there. */
  knownGrades: z.array(z.number()).default([]),
  /** Once a grade is newly given there, only a mark that is not among these may replace it. */
  outdatedMarks: z.array(z.string()).optional(),
});
export type Origin = z.infer<typeof originSchema>;

export const rounded = (points: number) => Number(points.toFixed(2));

/** One student's or group's work, as the upload has it. */
export interface Entry {
  id: string;
  name: string | null;
  lmsUserId?: string;
  rows: string[][];
  submittedAt?: Date;
  otherPoints?: number;
  adjustment?: number;
  /** What the sheet shows for these students, less `otherPoints`. */
  grades?: number[];
  /** In the order of the assignment's questions. */
  answers: {
    text: Text;
    files: OutsideFile[];
    isOtherMedium?: boolean;
    /** `isCurrent` is missing where the sheet does not say which version was marked. */
    mark?: { share: number; comment?: string; isCurrent?: boolean };
  }[];
  /** Why it is left out. */
  skipped?: string;
}

export interface Upload extends Omit<Layout, "maxima"> {
  maxima: (number | undefined)[];
  entries: Entry[];
}

/** The work of one owner in a zip. */
export interface Packed {
  id: string;
  name: string;
  text: Text;
  files: OutsideFile[];
  isOtherMedium: boolean;
}

export const cellIn = ({ cells }: TableRow, column: number) => cells[column]?.trim() ?? "";

export function columnHeaded({ headings }: Pick<Table, "headings">, name: string): number {
  return headings.findIndex((heading) => heading.toLowerCase() === name);
}

export function textIn(table: Table, row: TableRow, column: number): Text {
  const text = row.cells[column] ?? "";
  return { text, isHtml: isHtmlCell(table.headings, column, text) };
}

const LONGEST_NAME = 255;

export const storable = (text: string) =>
  text.slice(0, LONGEST_NAME).replace(/[\0\p{Surrogate}]/gu, "");
