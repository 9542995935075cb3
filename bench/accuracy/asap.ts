/** The two ASAP sets, and how a model is trained on one of their prompts. */
import type { Model, ScoreOptions, TrainOptions } from "../../models/model.js";
import { fitMembers } from "../../models/pipeline/fit-members.js";
import { checkOptions } from "../../models/pipeline/train-options.js";
import { assemble } from "../../models/pipeline/train.js";
import type { Bench } from "../bench.js";
import { asapAes, asapSas, type Prompt } from "../datasets.js";
import { weightsWithout } from "../essay-prior/held-out.js";
import { readingThrough, storedReadings } from "./stored-readings.js";

export type AsapSet = "asap-sas" | "asap-aes";

/** Measures each prompt once, or those that `--set prompts=01,02` names. Short answers have no folds. */
export async function measurePrompts<T>(
  bench: Bench,
  { set, fold = 0, name }: { set: AsapSet; fold?: number; name: string },
  measure: (prompt: Prompt) => Promise<T>,
): Promise<Map<string, T>> {
  const prompts = await (set === "asap-sas"
    ? asapSas(bench.dataDir)
    : asapAes(bench.dataDir, fold));
  const wanted = bench.setting("prompts")?.split(",");
  const results = new Map<string, T>();
  for (const prompt of prompts.filter(({ id }) => wanted?.includes(id) ?? true)) {
    const key = `${name}-${set}-${prompt.id}${set === "asap-aes" ? `-fold-${fold}` : ""}`;
    results.set(prompt.id, await bench.measure(key, () => measure(prompt)));
  }
  return results;
}

/** As `trainModel` does, but an essay's prior has never seen this prompt, and the members are kept. */
export async function trainOn(
  bench: Bench,
  { id, question }: Prompt,
  given: Omit<TrainOptions, "question">,
) {
  const threads = bench.setting("threads");
  const readings = await storedReadings();
  const options = checkOptions({
    question,
    readings,
    threads: threads ? Number(threads) : undefined,
    ...given,
  });
  if (question.kind === "essay")
    options.language = { ...options.language, essayPrior: weightsWithout(id) };
  const fitted = await fitMembers(options);
  const model = readingThrough(readings, await assemble(options, fitted));
  return {
    model,
    /** The same scores and reviews. It looks for a denial or a disclosure only where nothing else calls for a review. */
    async sparing(): Promise<Model> {
      const guardProfile = { ...fitted.guardProfile, claims: [] };
      const aids = { ...fitted.aids, encoder: null };
      const first = readingThrough(
        readings,
        await assemble(options, { ...fitted, guardProfile, aids }),
      );
      async function predict(texts: readonly string[], scoring?: ScoreOptions) {
        const predictions = await first.predict(texts, scoring);
        const passed = texts.filter((_, at) => !predictions[at]!.needsReview);
        const checked = await model.predict(passed, scoring);
        return predictions.map((each) => (each.needsReview ? each : checked.shift()!));
      }
      return { ...model, predict };
    },
    /** What `--scorer NAME` would have trained: a member's first run, calibrated alone. */
    async alone(name: string) {
      const members = fitted.members.map((each) => ({
        ...each,
        inBlend: each.member.name === name,
        runs: each.runs.slice(0, 1),
        heldOut: each.heldOut.slice(0, 1),
      }));
      return readingThrough(readings, await assemble(options, { ...fitted, members }));
    },
  };
}
