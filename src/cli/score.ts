import { pipeline } from "node:stream/promises";
import { Command, Option } from "commander";
import type { Explanation, Model, Prediction, Progress } from "../../models/index.js";
import { type Answer, readAnswers } from "../files/answers.js";
import { type Cell, csvLines } from "../files/csv.js";
import { notesOnAnswers } from "../files/notes.js";
import { dataOptions, type DataOptions, readDataFile, report } from "./data-file.js";
import { withProgress } from "./progress.js";
import { resourceOptions } from "./resource-options.js";
import {
  inBatches,
  type ModelOptions,
  modelOptions,
  openModel,
  type OpenModel,
} from "./score-batches.js";

interface Options extends ModelOptions, DataOptions {
  data: string;
  explain?: boolean;
  format: "jsonl" | "csv";
}

type Result = Prediction & { id?: string; explanation?: Explanation };

export function scoreCommand(): Command {
  const command = new Command("score")
    .description("Score a file of answers, and print one line for each")
    .requiredOption("--data <file>", "answers: CSV, TSV or xlsx with a text column")
    .option("--explain", "add what each score is made of")
    .addOption(
      new Option("--format <name>", "how to print").choices(["jsonl", "csv"]).default("jsonl"),
    )
    .action(score);
  for (const option of [...modelOptions(), ...dataOptions(["text", "id"]), ...resourceOptions()]) {
    command.addOption(option);
  }
  return command;
}

async function score(options: Options): Promise<void> {
  const [answers, opened] = await Promise.all([
    readDataFile(options.data, options, (table, columns) => {
      report(options.data, notesOnAnswers(table, columns.text));
      return readAnswers(table, columns);
    }),
    openModel(options),
  ]);
  if (answers.length === 0) console.error(`${options.data}: there are no rows below the headings.`);

  const progressHasTerminalToItself = process.stderr.isTTY && !process.stdout.isTTY;
  await withProgress(
    (onProgress) =>
      pipeline(lines(opened, answers, options, onProgress), process.stdout, { end: false }),
    progressHasTerminalToItself,
  ).catch((error: unknown) => {
    // A reader such as `head` has seen enough.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  });
}

async function* lines(
  { model, scoring, batchSize }: OpenModel,
  answers: Answer[],
  { explain, format }: Options,
  onProgress: (progress: Progress) => void,
): AsyncGenerator<string> {
  if (format === "csv") yield csvLines([csvHeadings(model, explain)], "\n");
  for (const batch of inBatches(answers, batchSize, onProgress)) {
    const texts = batch.map(({ text }) => text);
    const predictions = await model[explain ? "explain" : "predict"](texts, scoring);
    const results = predictions.map((prediction, index): Result => ({
      id: batch[index]?.id,
      ...prediction,
    }));
    yield format === "csv"
      ? csvLines(results.map(csvCells), "\n")
      : results.map((result) => `${JSON.stringify(result)}\n`).join("");
  }
}

function csvHeadings(model: Model, explain?: boolean): string[] {
  const criteria = model.info.question.criteria ?? [];
  return [
    ...["id", "score", "rawScore", "confidence", "needsReview", "flags"],
    ...criteria.map(({ name }) => name),
    ...(explain ? ["explanation"] : []),
  ];
}

function csvCells(result: Result): Cell[] {
  const {
    id = "",
    score,
    rawScore,
    confidence,
    needsReview,
    flags,
    criteria,
    explanation,
  } = result;
  return [
    ...[id, score, rawScore, confidence, needsReview, flags.join(" ")],
    ...criteria.map((criterion) => criterion.score),
    ...(explanation ? [JSON.stringify(explanation)] : []),
  ];
}
