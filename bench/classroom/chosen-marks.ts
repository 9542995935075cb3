import { mean, standardDeviation } from "../../models/features/statistics.js";
import { type Model, quadraticWeightedKappa } from "../../models/index.js";
import { Random } from "../../models/random.js";
import { orderForMarking } from "../../models/selection/index.js";
import type { Bench } from "../bench.js";
import type { Prompt, Row } from "../datasets.js";
import { type DataSet, measureEach, refresh, textsOf } from "./setting.js";

const CLASS_SIZE = 150;
const TEST_ANSWERS = 150;
const MARK_COUNTS = [10, 20, 40, 60];
/** Fewer for essays, whose results vary less and cost more. */
const DRAWS = { "short-answer": 10, essay: 5 };

/** The learning curve when the product chooses what to mark, against marking at random. */
export async function measureChosenMarks(bench: Bench, set: DataSet): Promise<void> {
  const curves = [];
  const draws = Number(bench.setting("draws") ?? DRAWS[set.prompts[0]!.question.kind]);
  for (let draw = 1; draw <= draws; draw++) {
    curves.push(
      ...(await measureEach(bench, `chosen-marks ${draw}`, set, (prompt) =>
        curvesOf(bench, prompt, draw),
      )),
    );
  }
  const rows = [];
  for (const [step, marks] of MARK_COUNTS.entries()) {
    const points = curves.map((curve) => curve[step]!);
    const gains = points.map(({ chosen, random }) => chosen - random);
    rows.push([
      marks,
      mean(points.map(({ random }) => random)),
      mean(points.map(({ chosen }) => chosen)),
      mean(gains),
      standardDeviation(gains) / Math.sqrt(gains.length - 1),
    ]);
  }
  bench.table(
    `${set.name}: mean QWK by marks`,
    ["Marks", "Random", "Chosen", "Gain", "Standard error"],
    rows,
  );
}

async function curvesOf(bench: Bench, prompt: Prompt, seed: number) {
  const pupils = new Random(seed).shuffled(prompt.train).slice(0, CLASS_SIZE);
  const test = new Random(0).shuffled(prompt.test).slice(0, TEST_ANSWERS);
  const kappaOf = async (model: Model) =>
    quadraticWeightedKappa(
      test.map(({ score }) => score),
      (await model.predict(textsOf(test))).map(({ score }) => score),
    ).value ?? 0;

  const points = [];
  const marked: Row[] = [];
  let model: Model | undefined;
  for (const marks of MARK_COUNTS) {
    const waiting = pupils.filter((row) => !marked.includes(row));
    const predictions = await model?.predict(textsOf(waiting));
    const order = orderForMarking(
      waiting.map(({ text }, index) => ({ text, prediction: predictions?.[index] })),
      textsOf(marked),
      prompt.question.kind,
    );
    marked.push(...order.slice(0, marks - marked.length).map((index) => waiting[index]!));
    model = await refresh(bench, prompt, marked);
    points.push({
      chosen: await kappaOf(model),
      random: await kappaOf(await refresh(bench, prompt, pupils.slice(0, marks))),
    });
  }
  return points;
}
