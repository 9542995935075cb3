// The columns that say who wrote each answer.
import { formColumns } from "./form-export.js";
import { columnsWhere, nameIn } from "./headings.js";
import type { Table, TableRow } from "./table.js";

const STUDENT_ID =
  /^((student|user|learner|candidate|author|sis|sisuser|canvas|canvasuser|lms)(id|idnumber|number|no)|idnumber)$/;
/** Moodle's "ID number" and Canvas's "SIS User ID" are the institution's, and never the LMS's own. */
const SIS_ID = /^(sis(user)?(id|number|no)|(student|candidate)(number|no)|.*idnumber)$/;
const LMS_ID = /^(canvas|canvasuser|lms)(id|number|no)$/;
const ADDRESS = /^((student)?email(address)?|username|(sis)?login(id)?)$/;
const NAME = /^((student|full)?name|student|author|user|learner)$/;
const PART_OF_NAME = /^((first|last|given|family)name|surname)$/;
const NOBODY = /^(|[-–—]+|n\/?a|anonymous|unknown)$/i;

/** What one row says of its author. Only an id can be one that the LMS also uses. */
export interface Author {
  /** Those whose heading does not say who gave them out. */
  ids: string[];
  sisIds: string[];
  lmsIds: string[];
  addresses: string[];
  names: string[];
}

const headed = ({ headings }: Table, pattern: RegExp) =>
  columnsWhere(headings, (heading) => pattern.test(nameIn(heading)));

/** A column headed "id" or "student" may instead number the rows, or hold names. */
function likelyIdColumns(table: Table): number[] {
  const holds = (column: number, pattern: RegExp) =>
    table.rows.some(({ cells }) => pattern.test(cells[column]?.trim() ?? ""));
  const numbersResponses = formColumns(table.headings).length > 0;
  return [
    ...headed(table, /^id$/).filter((column) => !numbersResponses && !holds(column, /^[01]$/)),
    ...headed(table, /^(student|author|user)$/).filter((column) => !holds(column, /^[01]$|[\s@]/)),
  ];
}

/** The columns of students' ids: the chosen one and any so headed. Null says that there is none. */
export function studentIdColumns(table: Table, chosen?: number | null): number[] {
  if (chosen === null) return [];
  const others = chosen === undefined ? likelyIdColumns(table) : [];
  return [...new Set([chosen ?? [], headed(table, STUDENT_ID), others].flat())];
}

/** Every column that says who a row's student is, and those among them that hold a name. */
export function identityColumns(table: Table): { all: number[]; names: number[] } {
  const [whole] = headed(table, NAME);
  const parts = headed(table, PART_OF_NAME);
  const all = [
    studentIdColumns(table),
    headed(table, /^id$/),
    headed(table, ADDRESS),
    headed(table, NAME),
    parts,
  ].flat();
  return {
    all: [...new Set(all)].sort((a, b) => a - b),
    names: whole === undefined ? parts : [whole],
  };
}

export function authorReader(table: Table, idColumns: number[]): (row: TableRow) => Author {
  const [addresses, names, parts] = [
    headed(table, ADDRESS),
    headed(table, NAME),
    headed(table, PART_OF_NAME),
  ];
  const sis = headed(table, SIS_ID).filter((column) => idColumns.includes(column));
  // Canvas heads its own id "ID", beside the institution's.
  const isCanvas = headed(table, /^sis(user)?id$/).length > 0;
  const lms = [...headed(table, LMS_ID), ...(isCanvas ? headed(table, /^id$/) : [])].filter(
    (column) => idColumns.includes(column),
  );
  const others = idColumns.filter((column) => !sis.includes(column) && !lms.includes(column));
  return ({ cells }) => {
    const valuesIn = (columns: number[]) =>
      columns.map((column) => cells[column]?.trim() ?? "").filter((cell) => !NOBODY.test(cell));
    return {
      ids: valuesIn(others),
      sisIds: valuesIn(sis),
      lmsIds: valuesIn(lms),
      addresses: valuesIn(addresses),
      names: [...valuesIn(names), valuesIn(parts).join(" ")].filter(Boolean),
    };
  };
}
