// What a file changes in a question's examples. It reads and writes nothing itself.
import { authorReader, studentIdColumns } from "../files/authors.js";
import type { Columns } from "../files/columns.js";
import { type ExampleOptions, readExamples } from "../files/examples.js";
import { noteOnRows } from "../files/notes.js";
import { quoted, shortList } from "../files/quoted.js";
import type { Table } from "../files/table.js";
import { convert, type GivenScore } from "../questions/conversion.js";
import { criteriaOf } from "../questions/rubric.js";
import { scaleOf } from "../questions/scale.js";
import type { QuestionVersion } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { authorKeys, mergeKeys } from "./authors.js";
import { checkNotOnEarlierScale } from "./earlier-scale.js";
import { checkedExample } from "./example-input.js";
import { type Held, planImport, type Row } from "./import-plan.js";

export interface ImportRequest extends Pick<ExampleOptions, "outOf" | "keepZeros"> {
  table: Table;
  columns: Columns;
  /** Left out, the headings tell. Null says that no column holds students' ids. */
  studentIdColumn?: number | null;
  dryRun: boolean;
}

export interface ImportCase {
  tenantId: string;
  version: QuestionVersion;
  request: ImportRequest;
  held: (Omit<Held, "itemScores"> & GivenScore)[];
  /** The keys of the authors who were erased. */
  erased: Set<string>;
}

export type ImportChanges = ReturnType<typeof importChanges>;

export function importChanges({ tenantId, version, request, held: examples, erased }: ImportCase) {
  const { rows, notes, isScaleAssumed, ...leftOut } = readRows(tenantId, version, request);
  const isErased = (row: Row) => row.authorKeys.some((key) => erased.has(key));
  const { added, unchanged, corrected } = planImport(
    rows.filter((row) => !isErased(row)),
    examples.map((example) => ({ ...example, ...convert(example, version) })),
  );
  if (isScaleAssumed) checkNotOnEarlierScale(corrected, examples);
  const erasedRows = rows.filter(isErased).map(({ number }) => number);
  return {
    added,
    // A file may name the author of an example that came without one.
    named: [...unchanged, ...corrected].flatMap(({ row, held }) => {
      const keys = mergeKeys(held.authorKeys, row.authorKeys);
      return held.authorId === null && keys.length > held.authorKeys.length
        ? { id: held.id, keys }
        : [];
    }),
    corrected: corrected.map(({ row, held }) => ({
      id: held.id,
      score: row.score,
      items: row.itemScores,
    })),
    report: {
      ...leftOut,
      added: added.length,
      alreadyHeld: unchanged.length,
      corrections: corrected
        .map(({ row, held: { score } }) => ({ row: row.number, from: score, to: row.score }))
        .sort((a, b) => a.row - b.row),
      marks: rows.map(({ number, score }) => ({ row: number, score })),
      notes: [
        ...notes,
        ...noteOnRows(erasedRows, (listed) => `Left out, as its author was erased: ${listed}.`),
      ],
    },
  };
}

function readRows(tenantId: string, current: QuestionVersion, request: ImportRequest) {
  const { table, columns, studentIdColumn } = request;
  const options = { ...request, scale: scaleOf(current), rubric: criteriaOf(current) };
  const { examples, rows: sources, notes, ...read } = readExamples(table, columns, options);
  const idColumns = studentIdColumns(table, studentIdColumn);
  if (idColumns.some((column) => table.headings[column] === undefined)) {
    throw new AppError("TABLE_COLUMNS", "The column of students' ids is not in the file.");
  }
  const authorOf = authorReader(table, idColumns);
  const rows = sources.flatMap((source, index): Row[] => {
    const example = examples[index];
    if (!example) return [];
    const criteria = Object.entries(example.criteria ?? {}).map(([name, score]) => ({
      name,
      score,
    }));
    const checked = checkedExample(
      current,
      { text: example.text, score: example.score, criteria },
      `row ${source.number}`,
    );
    const keys = authorKeys(tenantId, authorOf(source));
    return [{ itemScores: null, ...checked, number: source.number, authorKeys: keys }];
  });
  const named = shortList(idColumns.map((column) => quoted(table.headings[column] ?? "")));
  return {
    rows,
    isScaleAssumed: read.isScaleAssumed,
    unmarkedRows: read.unmarkedRows,
    doubtfulZeroRows: read.doubtfulZeroRows,
    summaryRows: read.summaryRows,
    notes: named
      ? [...notes, `Students are known by ${named}, so that erasing one reaches their answer.`]
      : notes,
  };
}
