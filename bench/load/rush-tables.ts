import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import { type Campus, onCampus } from "./campus.js";
import { timeLists } from "./lists.js";
import { newAnswers, quizOf, quizWithKey } from "./quizzes.js";
import { rush } from "./rush.js";

const FEW_MARKS = 60;

const withManyMarks = (prompt: Prompt) => quizOf(prompt, prompt.test);
const withKey = (prompt: Prompt) => quizWithKey(prompt, prompt.test.slice(0, FEW_MARKS));
const USUAL = { quizFor: withManyMarks, workers: 1, settings: {} };

const RUSHES = {
  rush: { ...USUAL, label: "Many marks, no key" },
  "rush-key": { ...USUAL, label: "Few marks, and a key", quizFor: withKey },
  "rush-two-workers": { ...USUAL, label: "Many marks, a second worker", workers: 2 },
  "rush-no-reader": {
    ...USUAL,
    label: "Many marks, no reader",
    settings: { COMARKER_READER: "none" },
  },
};
type RushName = keyof typeof RUSHES;
export const RUSH_NAMES = Object.keys(RUSHES) as RushName[];

function rushOn(bench: Bench, prompt: Prompt, name: RushName) {
  const { quizFor, workers, settings } = RUSHES[name];
  const seconds = Number(bench.setting("seconds") ?? 60);
  const quiz = quizFor(prompt);
  const texts = newAnswers(prompt, quiz).slice(0, Number(bench.setting("students") ?? 2000));
  return {
    size: `${texts.length} in ${seconds} s, after ${quiz.examples.length} marks`,
    run: (campus: Campus) => rush(campus, texts, seconds),
    within: <T>(work: (campus: Campus) => Promise<T>) => onCampus(quiz, workers, work, settings),
  };
}

export async function rushTables(bench: Bench, prompt: Prompt, names: RushName[]): Promise<void> {
  const results = [];
  for (const name of names) {
    const { size, run, within } = rushOn(bench, prompt, name);
    const result = await bench.measure(`${name} of ${size}`, () => within(run));
    results.push({ label: `${RUSHES[name].label}: ${size}`, ...result });
  }
  bench.table(
    "A deadline rush",
    [
      "Server",
      "Acknowledged, median ms",
      "95th percentile ms",
      "Grades released",
      "Last in the gradebook, s after the last submission",
      "kB stored for each",
    ],
    results.map((result) => [
      result.label,
      result.medianMs.toFixed(0),
      result.p95Ms.toFixed(0),
      result.grades,
      result.drainSeconds.toFixed(1),
      (result.bytesPerSubmission / 1000).toFixed(0),
    ]),
  );
  bench.table(
    "CPU ms",
    ["Server", "For one", "Web", "Worker", "Encoder and reader", "PostgreSQL"],
    results.flatMap(({ label, cpuPerLaunch, cpuPerSubmission }) =>
      Object.entries({ Launch: cpuPerLaunch, Submission: cpuPerSubmission }).map(([name, cpu]) => [
        label,
        name,
        ...[cpu.web, cpu.workers, cpu.networks, cpu.database].map((time) => time.toFixed(1)),
      ]),
    ),
  );
}

/** A rush fills the assignment. The reader would only make that slower. */
export async function listsTable(bench: Bench, prompt: Prompt): Promise<void> {
  const { size, run, within } = rushOn(bench, prompt, "rush-no-reader");
  const stored = Number(bench.setting("stored") ?? 200_000);
  const { submissions, lists } = await bench.measure(`lists of ${stored}, from ${size}`, () =>
    within(async (campus) => {
      await run(campus);
      return timeLists(campus, stored);
    }),
  );
  bench.table(
    `Lists with ${submissions} stored submissions`,
    ["List", "Median ms", "95th percentile ms"],
    lists.map(({ name, medianMs, p95Ms }) => [name, medianMs.toFixed(0), p95Ms.toFixed(0)]),
  );
}
