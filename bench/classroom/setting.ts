import type { Example, Model } from "../../models/index.js";
import { trainOn } from "../accuracy/asap.js";
import type { Bench } from "../bench.js";
import { asapAes, asapSas, type Prompt } from "../datasets.js";

export interface DataSet {
  name: string;
  /** The prompts to measure. */
  prompts: Prompt[];
  /** All of the set's prompts, which lend each other off-topic answers. */
  all: Prompt[];
}

export async function readDataSets(bench: Bench): Promise<DataSet[]> {
  const wanted = bench.setting("prompts")?.split(",");
  const sets = {
    "ASAP-SAS": await asapSas(bench.dataDir),
    "ASAP-AES": await asapAes(bench.dataDir, 0),
  };
  return Object.entries(sets)
    .map(([name, all]) => ({
      name,
      all,
      prompts: all.filter(({ id }) => wanted?.includes(id) ?? true),
    }))
    .filter(({ prompts }) => prompts.length > 0);
}

/**
 * The model that the server refreshes after each mark: `auto` without its networks. Essays go
 * without the encoder and the reader, which would take most of the run.
 */
export async function refresh(bench: Bench, prompt: Prompt, examples: Example[]): Promise<Model> {
  const resources = prompt.question.kind === "essay" ? { encoder: "none", reader: "none" } : {};
  return (await trainOn(bench, prompt, { examples, quick: true, resources })).sparing();
}

/** One stored result for each prompt of a set. */
export async function measureEach<T>(
  bench: Bench,
  part: string,
  { name, prompts }: DataSet,
  compute: (prompt: Prompt) => Promise<T> | T,
): Promise<T[]> {
  const results: T[] = [];
  for (const prompt of prompts) {
    results.push(await bench.measure(`${part} ${name} ${prompt.id}`, () => compute(prompt)));
  }
  return results;
}

export function textsOf(rows: readonly { text: string }[]): string[] {
  return rows.map(({ text }) => text);
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}
