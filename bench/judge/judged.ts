/** ASAP-SAS answers, each with the mark that a strong language model expected. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import type { Bench } from "../bench.js";
import { asapSas, type Prompt, type Row } from "../datasets.js";

export interface JudgedPrompt extends Prompt {
  /** They are training rows. */
  judged: (Row & { estimate: number })[];
}

/** With each prompt's rubric as its guidance. */
export async function guidedPrompts({ dataDir }: Bench): Promise<Prompt[]> {
  const rubrics = z
    .array(z.object({ id: z.string(), rubric: z.string() }))
    .parse(JSON.parse(await readFile(join(dataDir, "asap-sas", "prompts.json"), "utf8")));
  return (await asapSas(dataDir)).map((prompt) => {
    const guidance = rubrics.find(({ id }) => id === prompt.id)!.rubric;
    return { ...prompt, question: { ...prompt.question, guidance } };
  });
}

export async function judgedPrompts(bench: Bench): Promise<JudgedPrompt[]> {
  const wanted = bench.setting("prompts")?.split(",");
  const prompts: JudgedPrompt[] = [];
  for (const prompt of await guidedPrompts(bench)) {
    const file = join(bench.dataDir, "asap-sas", "judged", `${prompt.id}.tsv`);
    if (!existsSync(file) || wanted?.includes(prompt.id) === false) continue;
    const rows = new Map(prompt.train.map((row) => [row.id, row]));
    const judged = parse<Record<"id" | "estimate", string>>(await readFile(file), {
      delimiter: "\t",
      columns: true,
    }).map(({ id, estimate }) => ({ ...rows.get(id)!, estimate: Number(estimate) }));
    prompts.push({ ...prompt, judged });
  }
  return prompts;
}
