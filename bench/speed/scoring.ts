// Scoring with `auto`, its default networks, and no answer key. Every text is new to the model, so
// no cache answers for it. CPU time is that of all the processes, the networks' included.
import { readFile } from "node:fs/promises";
import { loadModel } from "../../models/index.js";
import { WITHOUT } from "../../models/meaning/networks.js";
import { readModelFile } from "../../models/model-file/index.js";
import { countWords } from "../../models/text/word-count.js";
import type { Usage } from "./process-meter.js";
import { FEW_MARKS, medianTimes } from "./training.js";
import { percentile, seconds, type Figure, type Workshop } from "./workshop.js";

const WARM_UP_TEXTS = 5;
const TIMED_TEXTS = 60;
const ESSAY_WORDS = 400;
const REPEATS = 5;

export async function latency(workshop: Workshop): Promise<Figure[]> {
  const distance = (text: string) => Math.abs(countWords(text) - ESSAY_WORDS);
  const answers = workshop.prompt("short-answer").test.map(({ text }) => text);
  const essays = workshop
    .prompt("essay")
    .test.map(({ text }) => text)
    .sort((a, b) => distance(a) - distance(b));
  const answer = await slowMilliseconds((await workshop.auto("short-answer")).model, answers);
  const essay = await slowMilliseconds((await workshop.auto("essay")).model, essays);
  return [
    [
      "One short answer with explanation, by a model of all the marks, warm, 95th percentile",
      `${answer.toFixed(0)} ms`,
    ],
    [`One essay of about ${ESSAY_WORDS} words, the same`, `${essay.toFixed(0)} ms`],
  ];
}

async function slowMilliseconds(modelFile: string, texts: string[]): Promise<number> {
  await checkNetworks(modelFile);
  const model = await loadModel(await readFile(modelFile));
  const times: number[] = [];
  for (const text of texts.slice(0, WARM_UP_TEXTS + TIMED_TEXTS)) {
    const started = performance.now();
    await model.explain([text]);
    times.push(performance.now() - started);
  }
  return percentile(times.slice(WARM_UP_TEXTS), 95);
}

export async function bulk(workshop: Workshop): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [kind, texts] of [
    ["short-answer", "Short answers"],
    ["essay", "Essays"],
  ] as const) {
    const { train, test } = workshop.prompt(kind);
    const data = await workshop.dataFile(test);
    for (const [marks, { model }] of [
      [FEW_MARKS, await workshop.train(kind, train.slice(0, FEW_MARKS))],
      [train.length, await workshop.auto(kind)],
    ] as const) {
      await checkNetworks(model);
      const { cpuSeconds } = await workshop.comarker("score", "--model", model, "--data", data);
      figures.push([
        `${texts} scored for each CPU second by a model of ${marks} marks: ${test.length} in a new process, with no explanations`,
        (test.length / cpuSeconds).toFixed(1),
      ]);
    }
  }
  return figures;
}

/** Training does without a network that it cannot fetch, which would pass for speed. */
async function checkNetworks(modelFile: string): Promise<void> {
  const { warnings } = readModelFile(await readFile(modelFile)).info;
  const lack = warnings.find((each) => Object.values(WITHOUT).some((end) => each.endsWith(end)));
  if (lack !== undefined) throw new Error(`These are not the default settings. ${lack}`);
}

export async function startUp(workshop: Workshop): Promise<Figure[]> {
  const { model } = await workshop.auto("short-answer");
  await checkNetworks(model);
  const data = await workshop.dataFile(workshop.prompt("short-answer").test.slice(0, 1));
  const runs: Usage[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    runs.push(await workshop.comarker("score", "--model", model, "--data", data));
  }
  return [
    [
      "`comarker score` on one short answer, by a model of all the marks, whole process",
      seconds(medianTimes(runs)),
    ],
  ];
}
