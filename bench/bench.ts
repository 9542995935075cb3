import { mkdir, readFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";

export type TableCell = string | number | null;

/** What a suite's `run` is given. */
export interface Bench {
  /** The folder of public data sets. Reading it without `--data` is an error. */
  readonly dataDir: string;
  /** A value from `--set name=value`. */
  setting(name: string): string | undefined;
  /** Keeps the result as JSON, so that an interrupted run goes on where it stopped. */
  measure<T>(key: string, compute: () => Promise<T> | T): Promise<T>;
  table(title: string, headings: string[], rows: TableCell[][]): void;
}

interface BenchOptions {
  resultsDir: string;
  dataDir: string | undefined;
  settings: ReadonlyMap<string, string>;
  fresh: boolean;
}

export function createBench({ resultsDir, dataDir, settings, fresh }: BenchOptions): Bench {
  return {
    get dataDir() {
      if (dataDir === undefined) throw new Error("This suite needs a data folder: add --data DIR.");
      return dataDir;
    },

    setting: (name) => settings.get(name),

    async measure<T>(key: string, compute: () => Promise<T> | T) {
      const file = join(resultsDir, `${encodeURIComponent(key)}.json`);
      if (!fresh && existsSync(file)) return JSON.parse(await readFile(file, "utf8")) as T;

      console.error(`Measuring ${key}`);
      const result = await compute();
      await mkdir(resultsDir, { recursive: true });
      await writeFileAtomic(file, JSON.stringify(result));
      return result;
    },

    table(title, headings, rows) {
      console.log(`### ${title}\n\n${markdownTable(headings, rows)}\n`);
    },
  };
}

/** Refuses a name that a suite does not have. `noun` is its word for them, such as "row". */
export function checkNames(noun: string, names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Error(`There is no ${noun} "${unknown}". Choose from ${known.join(", ")}.`);
  }
}

export function markdownTable(headings: string[], rows: TableCell[][]): string {
  const lines = [headings, ...rows.map((row) => row.map(formatCell))];
  const widths = headings.map((_, column) =>
    Math.max(3, ...lines.map((cells) => cells[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => widths.map((width, column) => (cells[column] ?? "").padEnd(width)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function formatCell(cell: TableCell): string {
  if (typeof cell !== "number") return cell ?? "";
  return Number.isInteger(cell) ? String(cell) : cell.toFixed(3);
}
