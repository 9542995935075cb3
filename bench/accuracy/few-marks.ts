/** Models from a few random marks, as an instructor has on the first day. */
import { mean } from "../../models/evaluation/moments.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import { measurePrompts, trainOn, type AsapSet } from "./asap.js";
import { scoreTestRows, TRUST_HEADINGS, trustCells, type Scored } from "./scored.js";

const MARK_COUNTS = [30, 60];
/** Fewer for essays, whose results vary less and cost far more to encode. */
const DRAWS: Record<AsapSet, number> = { "asap-sas": 5, "asap-aes": 3 };

export async function fewMarks(bench: Bench, set: AsapSet): Promise<void> {
  const byPrompt = await measurePrompts(bench, { set, name: "few-marks" }, async (prompt) => {
    const byCount = MARK_COUNTS.map((): Scored[] => []);
    for (let draw = 1; draw <= DRAWS[set]; draw++) {
      const shuffled = new Random(draw).shuffled(prompt.train);
      for (const [index, count] of MARK_COUNTS.entries()) {
        const trained = await trainOn(bench, prompt, { examples: shuffled.slice(0, count) });
        byCount[index]!.push(await scoreTestRows(await trained.sparing(), prompt.test));
      }
    }
    return byCount;
  });

  const draws = (index: number) => [...byPrompt.values()].map((byCount) => byCount[index]!);
  bench.table(
    `${set.toUpperCase()}, random marks: QWK`,
    ["Marks", ...byPrompt.keys(), "Mean"],
    MARK_COUNTS.map((count, index) => {
      const kappas = draws(index).map((results) => mean(results.map(({ qwk }) => qwk)));
      return [count, ...kappas, mean(kappas)];
    }),
  );
  bench.table(
    `${set.toUpperCase()}, random marks: confidence`,
    ["Marks", ...TRUST_HEADINGS],
    MARK_COUNTS.map((count, index) => [count, ...trustCells(draws(index).flat())]),
  );
}
