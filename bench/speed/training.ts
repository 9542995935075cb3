import type { Example, QuestionKind } from "../../models/question.js";
import type { Usage } from "./process-meter.js";
import { ratioOf, ROUNDS } from "./rounds.js";
import { median, seconds, type Figure, type Workshop } from "./workshop.js";

export const FEW_MARKS = 60;
const GROWTH = 10;
const LONG_TEXTS = 100;

export async function training(workshop: Workshop): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const kind of ["short-answer", "essay"] as const) {
    const usage = await workshop.auto(kind);
    const texts = `${workshop.prompt(kind).train.length} ${kind === "essay" ? "essays" : "short answers"}`;
    figures.push(
      [`Training \`auto\` on ${texts}`, seconds(usage)],
      ["Peak memory of its largest process", `${usage.peakMegabytes.toFixed(0)} MB`],
    );
  }
  return figures;
}

export async function fewMarks(workshop: Workshop): Promise<Figure[]> {
  const { id, train } = workshop.prompt("short-answer");
  const ours: Usage[] = [];
  const peer: Usage[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await workshop.train("short-answer", train.slice(0, FEW_MARKS)));
    peer.push(
      await workshop.python([
        "from kernel_ridge import DATA, predict, read",
        `rows = read(DATA / 'asap-sas/train/${id}.tsv')[:${FEW_MARKS}]`,
        "predict(list(rows.text), rows.score, list(rows.text[:1]))",
      ]),
    );
  }
  const ratio = (time: "wallSeconds" | "cpuSeconds") =>
    ratioOf(
      ours.map((run) => run[time]),
      peer.map((run) => run[time]),
    );
  return [
    [`A model from ${FEW_MARKS} short answers, whole process`, seconds(medianTimes(ours))],
    ["The same, over kernel_ridge.py", ratio("wallSeconds")],
    ["The same, in CPU time", ratio("cpuSeconds")],
  ];
}

export function medianTimes(runs: Usage[]): Pick<Usage, "wallSeconds" | "cpuSeconds"> {
  return {
    wallSeconds: median(runs.map((run) => run.wallSeconds)),
    cpuSeconds: median(runs.map((run) => run.cpuSeconds)),
  };
}

/** The encoder is left out: it reads each text once, and would hide how the scorer itself grows. */
export async function growth(workshop: Workshop): Promise<Figure[]> {
  const answers = workshop.prompts["short-answer"].flatMap((prompt) => prompt.train);
  const someAnswers = answers.filter((_, index) => index % GROWTH === 0);
  const essays = workshop.prompt("essay").train;
  const someEssays = essays.slice(0, LONG_TEXTS);
  const longEssays = someEssays.map(({ score }, index) => ({
    score,
    text: essays
      .slice(index * GROWTH, (index + 1) * GROWTH)
      .map(({ text }) => text)
      .join("\n\n"),
  }));

  async function compare(
    what: string,
    kind: QuestionKind,
    scorer: string,
    sets: [Example[], Example[]],
  ): Promise<Figure> {
    const options = [
      "--scorer",
      scorer,
      "--encoder",
      "none",
      "--reader",
      "none",
      "--epochs",
      "2",
      "--threads",
      "1",
    ];
    const small = await workshop.train(kind, sets[0], ...options);
    const large = await workshop.train(kind, sets[1], ...options);
    const time = `${(large.cpuSeconds / small.cpuSeconds).toFixed(1)} × the CPU time (${large.cpuSeconds.toFixed(0)} s)`;
    const memory = `${(large.peakMegabytes / small.peakMegabytes).toFixed(1)} × the memory (${large.peakMegabytes.toFixed(0)} MB)`;
    return [`Ten times the ${what}, \`${scorer}\``, `${time}, ${memory}`];
  }

  const rows = `rows (${answers.length})`;
  return [
    await compare(rows, "short-answer", "kernel-ridge", [someAnswers, answers]),
    await compare(rows, "short-answer", "ga-bilstm", [someAnswers, answers]),
    await compare("length", "essay", "kernel-ridge", [someEssays, longEssays]),
    await compare("length", "essay", "qe-c-lstm", [someEssays, longEssays]),
  ];
}
