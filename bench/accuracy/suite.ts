/**
 * The tables of docs/accuracy.md. `--set` takes `parts`, `prompts`, `folds` and `scorers`, each a list with
 * commas, and `threads`.
 */
import { checkNames, type Bench } from "../bench.js";
import { allMarks, baselines } from "./all-marks.js";
import { criteria } from "./criteria.js";
import { fewMarks } from "./few-marks.js";
import { noMarks } from "./no-marks.js";
import { germanAnswers, learnersEssays } from "./other-writers.js";
import { verdicts } from "./verdicts.js";

const PARTS = new Map<string, (bench: Bench) => Promise<void>>([
  ["no-marks", noMarks],
  ["few-sas", (bench) => fewMarks(bench, "asap-sas")],
  ["few-aes", (bench) => fewMarks(bench, "asap-aes")],
  ["ellipse", learnersEssays],
  ["german", germanAnswers],
  ["verdicts", verdicts],
  ["criteria", criteria],
  ["sas", (bench) => allMarks(bench, "asap-sas")],
  ["aes", (bench) => allMarks(bench, "asap-aes")],
  ["baselines-sas", (bench) => baselines(bench, "asap-sas")],
  ["baselines-aes", (bench) => baselines(bench, "asap-aes")],
]);

export async function run(bench: Bench): Promise<void> {
  const names = bench.setting("parts")?.split(",") ?? [...PARTS.keys()];
  checkNames("part", names, [...PARTS.keys()]);
  for (const name of names) await PARTS.get(name)!(bench);
}
