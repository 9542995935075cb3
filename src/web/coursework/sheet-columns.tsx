import { Select } from "../ui/fields.js";
import type { Inspected } from "./upload-files.js";

type Columns = NonNullable<Inspected["preview"]>["columns"];

/** The columns that a person must choose among. A worksheet, or a zip alone, leaves no choice. */
export function columnsToChoose({ format, preview }: Inspected): Columns | undefined {
  return format === "MOODLE_WORKSHEET" ? undefined : preview?.columns;
}

const LONGEST_HEADING = 80;

interface Props {
  label: string;
  columns: Columns;
  value: number | undefined;
  onChange: (column: number) => void;
}

export function ColumnChoice({ label, columns, value, onChange }: Props) {
  const sample = columns.find(({ column }) => column === value)?.sample;
  return (
    <Select
      required
      label={label}
      hint={sample && <q dir="auto">{sample}</q>}
      value={value ?? ""}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      <option value="" disabled>
        Choose one
      </option>
      {columns.map(({ column, heading }) => (
        <option key={column} value={column}>
          {heading.slice(0, LONGEST_HEADING) || `Column ${column + 1}`}
        </option>
      ))}
    </Select>
  );
}
