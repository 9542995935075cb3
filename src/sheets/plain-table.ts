// Any other sheet of answers, or zip of files. The grades go back beside whatever named each student.
import { identityColumns } from "../files/authors.js";
import type { Table } from "../files/table.js";
import { cellIn, type Packed, textIn, type Upload } from "./layout.js";

export function fromPlainZip(packed: Packed[]): Upload {
  const entries = packed.map(({ id, name, ...answer }) => ({
    ...{ id, name, rows: [[name]] },
    answers: [answer],
  }));
  return { format: "TABLE", headings: ["Student"], maxima: [], entries };
}

export function fromPlainTable(table: Table, columns: number[]): Upload {
  const { all, names } = identityColumns(table);
  const kept = all.filter((column) => !columns.includes(column));
  const seen = new Map<string, number>();
  const entries = table.rows.map((row) => {
    const cells =
      kept.length > 0 ? kept.map((column) => cellIn(row, column)) : [String(row.number)];
    const who = cells.filter(Boolean).join(" ") || `Row ${row.number}`;
    // A quiz's report has a row for each attempt, and two students may share a name.
    const count = (seen.get(who) ?? 0) + 1;
    seen.set(who, count);
    const name = names
      .map((column) => cellIn(row, column))
      .join(" ")
      .trim();
    return {
      id: `${who} ${count}`,
      name: name || (kept.length > 0 ? who : `Row ${row.number}`),
      rows: [cells],
      answers: columns.map((column) => ({ text: textIn(table, row, column), files: [] })),
    };
  });
  const headings = kept.length > 0 ? kept.map((column) => table.headings[column] ?? "") : ["Row"];
  return { format: "TABLE", headings, maxima: [], entries };
}
