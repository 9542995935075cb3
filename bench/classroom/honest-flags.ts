import { mean, share } from "../../models/features/statistics.js";
import { createFlagger, fitFlagProfile } from "../../models/flags/index.js";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import { type Prompt, safEn, sciEntsBank } from "../datasets.js";
import { type DataSet, percent } from "./setting.js";

const MARK_COUNTS = [0, 20, 150];
const HONEST_ANSWERS = 150;

/** How often real answers are flagged, also in two sets of much shorter or more technical writing. */
export async function measureHonestFlags(bench: Bench, sets: DataSet[]): Promise<void> {
  const promptsBySet = {
    ...Object.fromEntries(sets.map(({ name, prompts }) => [name, prompts])),
    SAF: await safEn(bench.dataDir),
    SciEntsBank: await sciEntsBank(bench.dataDir),
  };
  const rows = [];
  for (const [name, prompts] of Object.entries(promptsBySet)) {
    const cells = [name];
    for (const marks of MARK_COUNTS) {
      const usable = prompts.filter(({ train, test }) => train.length >= marks && test.length > 0);
      const key = `honest-flags ${name} ${usable.length} prompts ${marks} marks`;
      cells.push(
        usable.length === 0
          ? ""
          : percent(await bench.measure(key, () => flaggedShare(usable, marks))),
      );
    }
    rows.push(cells);
  }
  bench.table(
    "Real answers that are flagged",
    ["Set", ...MARK_COUNTS.map((marks) => `${marks} marks`)],
    rows,
  );
}

async function flaggedShare(prompts: Prompt[], marks: number): Promise<number> {
  const shares = [];
  for (const { question, train, test } of prompts) {
    const random = new Random(1);
    const flagsOf = await createFlagger(
      question,
      await fitFlagProfile(question, random.shuffled(train).slice(0, marks), DEFAULT_LANGUAGE),
      DEFAULT_LANGUAGE,
    );
    shares.push(
      share(random.shuffled(test).slice(0, HONEST_ANSWERS), ({ text }) => flagsOf(text).length > 0),
    );
  }
  return mean(shares);
}
