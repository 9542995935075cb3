import type { Bench } from "../bench.js";
import { measureClasses } from "./classes.js";
import { measureGaming } from "./gaming.js";
import { judgedPrompts } from "./judged.js";
import { measureHardAnswers, measureMarkedAnswers, realJudge } from "./real-model.js";
import { measureReplay } from "./replay.js";

/** The tables of docs/judge.md. */
export async function run(bench: Bench): Promise<void> {
  const wants = (part: string) => bench.setting("parts")?.split(",").includes(part) ?? true;
  const real = realJudge(bench);
  if (real) {
    if (wants("hard")) await measureHardAnswers(bench, real);
    if (wants("marked")) await measureMarkedAnswers(bench, real);
    return;
  }
  const prompts = await judgedPrompts(bench);
  if (wants("replay")) await measureReplay(bench, prompts);
  if (wants("gaming")) await measureGaming(bench, prompts);
  if (wants("class")) await measureClasses(bench, prompts);
}
