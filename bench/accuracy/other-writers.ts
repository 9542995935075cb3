/** A few marks on work that is unlike ASAP's: essays by learners of English, and answers in German. */
import { mean } from "../../models/evaluation/moments.js";
import { trainModel } from "../../models/index.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import { ellipse, safDe, type Prompt, type Row } from "../datasets.js";
import { kappa } from "./scored.js";
import { storedReadings } from "./stored-readings.js";

const FEWEST_TEST_ROWS = 5;

/** Each draw leaves few rows to test on, so a prompt's kappa is over all its draws together. */
async function measure(
  bench: Bench,
  title: string,
  prompts: Prompt[],
  { language, draws }: { language: string; draws: number },
  split: (prompt: Prompt, random: Random) => [examples: Row[], test: Row[]],
): Promise<void> {
  const readings = await storedReadings();
  const kappas = new Map<string, number>();
  for (const prompt of prompts) {
    if (split(prompt, new Random(1))[1].length < FEWEST_TEST_ROWS) continue;
    const compute = async () => {
      const [marks, scores]: [number[], number[]] = [[], []];
      for (let draw = 1; draw <= draws; draw++) {
        const [examples, test] = split(prompt, new Random(draw));
        const model = await trainModel({ question: prompt.question, examples, language, readings });
        const predictions = await model.predict(
          test.map(({ text }) => text),
          { readings },
        );
        marks.push(...test.map(({ score }) => score));
        scores.push(...predictions.map(({ score }) => score));
      }
      return kappa(marks, scores);
    };
    kappas.set(prompt.id, await bench.measure(`${title} ${prompt.id}`, compute));
  }
  const values = [...kappas.values()];
  bench.table(`${title}: QWK`, [...kappas.keys(), "Mean"], [[...values, mean(values)]]);
}

export async function learnersEssays(bench: Bench): Promise<void> {
  const prompts = await ellipse(bench.dataDir);
  await measure(
    bench,
    "ELLIPSE, 60 marks",
    prompts,
    { language: "en", draws: 10 },
    ({ test }, random) => {
      const rows = random.shuffled(test);
      return [rows.slice(0, 60), rows.slice(60)];
    },
  );
}

export async function germanAnswers(bench: Bench): Promise<void> {
  const prompts = await safDe(bench.dataDir);
  await measure(
    bench,
    "German SAF, 30 marks",
    prompts,
    { language: "de", draws: 3 },
    ({ train, test }, random) => [random.shuffled(train).slice(0, 30), test],
  );
}
