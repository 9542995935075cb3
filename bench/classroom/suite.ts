import type { Bench } from "../bench.js";
import { measureChosenMarks } from "./chosen-marks.js";
import { measureGaming } from "./gaming.js";
import { measureHonestFlags } from "./honest-flags.js";
import { measureMarksSaved } from "./marks-saved.js";
import { measureNearCopies } from "./near-copies.js";
import { screening } from "./screen.js";
import { readDataSets } from "./setting.js";

/** The tables of docs/classroom.md. */
export async function run(bench: Bench): Promise<void> {
  const wants = (part: string) => bench.setting("parts")?.split(",").includes(part) ?? true;
  const sets = await readDataSets(bench);
  if (wants("flags")) await measureHonestFlags(bench, sets);
  if (wants("screen")) await screening(bench);
  if (wants("copies")) await measureNearCopies(bench, sets);
  for (const set of sets) {
    if (wants("gaming")) await measureGaming(bench, set);
    if (wants("order")) await measureChosenMarks(bench, set);
  }
  if (wants("class")) await measureMarksSaved(bench, sets);
}
