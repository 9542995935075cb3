/** Short answers scored from their reference answer alone. */
import { pearson } from "../../models/evaluation/index.js";
import { mean } from "../../models/evaluation/moments.js";
import { trainModel } from "../../models/index.js";
import type { Resources } from "../../models/model.js";
import type { Bench } from "../bench.js";
import { safEn, sciEntsBank, type Prompt } from "../datasets.js";
import { storedReadings } from "./stored-readings.js";

type Scorer = (prompt: Prompt, texts: string[]) => Promise<number[]> | number[];

/** The cosine of the sets of character 2- to 6-grams. */
function characterOverlap(a: string, b: string): number {
  const gramsOf = (written: string) => {
    const text = written.toLowerCase().replace(/\s+/g, " ");
    const grams = new Set<string>();
    for (let length = 2; length <= 6; length++) {
      for (let at = 0; at + length <= text.length; at++) grams.add(text.slice(at, at + length));
    }
    return grams;
  };
  const [first, second] = [gramsOf(a), gramsOf(b)];
  return (
    [...first].filter((gram) => second.has(gram)).length / Math.sqrt(first.size * second.size || 1)
  );
}

const comarker =
  (resources: Resources): Scorer =>
  async ({ question }, texts) => {
    const readings = await storedReadings();
    const model = await trainModel({ question, resources, readings });
    return (await model.predict(texts, { readings })).map(({ rawScore }) => rawScore);
  };

const SCORERS: Record<string, Scorer> = {
  "Character overlap": ({ question }, texts) =>
    texts.map((text) => characterOverlap(text, question.references![0]!)),
  Comarker: comarker({}),
  "Comarker, neither network": comarker({ encoder: "none", reader: "none" }),
};

/** Every question of these sets is marked from 0 to 1, so their scores can be pooled. */
async function correlations(
  prompts: Prompt[],
  scorer: Scorer,
): Promise<[pooled: number, byQuestion: number]> {
  const results: { marks: number[]; scores: number[] }[] = [];
  for (const prompt of prompts.filter(({ test }) => test.length > 0)) {
    const scores = await scorer(
      prompt,
      prompt.test.map(({ text }) => text),
    );
    results.push({ marks: prompt.test.map(({ score }) => score), scores });
  }
  return [
    pearson(
      results.flatMap(({ marks }) => marks),
      results.flatMap(({ scores }) => scores),
    ).value ?? 0,
    mean(results.flatMap(({ marks, scores }) => pearson(marks, scores).value ?? [])),
  ];
}

export async function noMarks(bench: Bench): Promise<void> {
  const sets = { "saf-en": safEn, "semeval-scientsbank": sciEntsBank };
  const rows = [];
  for (const [set, read] of Object.entries(sets)) {
    for (const [name, scorer] of Object.entries(SCORERS)) {
      const compute = async () => correlations(await read(bench.dataDir), scorer);
      rows.push([set, name, ...(await bench.measure(`no-marks-${set}-${name}`, compute))]);
    }
  }
  bench.table(
    "No marks: correlation with the human score",
    ["Set", "Scorer", "Pooled", "Mean of questions"],
    rows,
  );
}
