import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import { type Campus, onCampus } from "./campus.js";
import { timeLists } from "./lists.js";
import { newAnswers, quizWithKey } from "./quizzes.js";
import { rush } from "./rush.js";

const RUSHES = {
  rush: { label: "Default settings", workers: 1, settings: {} },
  "rush-two-workers": { label: "With a second worker", workers: 2, settings: {} },
  "rush-no-reader": { label: "With no reader", workers: 1, settings: { COMARKER_READER: "none" } },
};
type RushName = keyof typeof RUSHES;
export const RUSH_NAMES = Object.keys(RUSHES) as RushName[];

function rushesOn(bench: Bench, prompt: Prompt) {
  const seconds = Number(bench.setting("seconds") ?? 60);
  const quiz = quizWithKey(prompt, prompt.test.slice(0, Number(bench.setting("marks") ?? 60)));
  const texts = newAnswers(prompt, quiz).slice(0, Number(bench.setting("students") ?? 2000));
  return {
    size: `${texts.length} in ${seconds} s, after ${quiz.examples.length} marks`,
    quiz,
    run: (campus: Campus) => rush(campus, texts, seconds),
  };
}

export async function rushTables(bench: Bench, prompt: Prompt, names: RushName[]): Promise<void> {
  const { size, quiz, run } = rushesOn(bench, prompt);
  const results = [];
  for (const name of names) {
    const { label, workers, settings } = RUSHES[name];
    const measure = () => onCampus(quiz, workers, run, settings);
    results.push({ label, ...(await bench.measure(`${name} of ${size}`, measure)) });
  }
  bench.table(
    `A deadline rush: ${size}, with a reference and ${quiz.keyPoints!.length} key points`,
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
  const { size, quiz, run } = rushesOn(bench, prompt);
  const stored = Number(bench.setting("stored") ?? 200_000);
  const work = async (campus: Campus) => {
    await run(campus);
    return timeLists(campus, stored);
  };
  const { submissions, lists } = await bench.measure(`lists of ${stored}, from ${size}`, () =>
    onCampus(quiz, 1, work, RUSHES["rush-no-reader"].settings),
  );
  bench.table(
    `Lists with ${submissions} stored submissions`,
    ["List", "Median ms", "95th percentile ms"],
    lists.map(({ name, medianMs, p95Ms }) => [name, medianMs.toFixed(0), p95Ms.toFixed(0)]),
  );
}
