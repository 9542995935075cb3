import { basename } from "node:path";
import { Command, Option } from "commander";
import { evaluate, type EvaluationRow } from "../../models/evaluation/index.js";
import { inferScale, type Scale } from "../../models/index.js";
import { readMarks } from "../files/marks.js";
import type { Table } from "../files/table.js";
import {
  columnNamed,
  dataOptions,
  type DataOptions,
  readDataFile,
  readReported,
} from "./data-file.js";
import { reportPage } from "./evaluate-report.js";
import { summaryText } from "./evaluate-summary.js";
import { checkOutput, writeOutput } from "./local-files.js";
import { withProgress } from "./progress.js";
import { resourceOptions } from "./resource-options.js";
import { inBatches, type ModelOptions, modelOptions, openModel } from "./score-batches.js";

interface Options extends ModelOptions, DataOptions {
  data: string;
  format: "text" | "json";
  report?: string;
  secondScoreColumn?: string;
  groupColumn?: string;
}

type MarkedAnswer = Pick<EvaluationRow, "human" | "secondHuman" | "group"> & { text: string };

export function evaluateCommand(): Command {
  const command = new Command("evaluate")
    .description("Measure a model against marks that it has not seen")
    .requiredOption("--data <file>", "marked answers: CSV, TSV or xlsx with text and score columns")
    .option("--second-score-column <heading>", "a second person's marks (default: score2, if any)")
    .option("--group-column <heading>", "groups of students to compare (default: group, if any)")
    .addOption(
      new Option("--format <name>", "how to print").choices(["text", "json"]).default("text"),
    )
    .option("--report <file>", "also write an HTML page with plots")
    .action(evaluateFile);
  for (const option of [
    ...modelOptions(),
    ...dataOptions(["text", "score"]),
    ...resourceOptions(),
  ]) {
    command.addOption(option);
  }
  return command;
}

async function evaluateFile(options: Options): Promise<void> {
  if (options.report) await checkOutput(options.report, [options.data, options.model]);
  const { model, scoring, batchSize } = await openModel(options);
  const answers = await readMarkedAnswers(options, model.info.question.scale);
  const scale = scaleHolding(answers, model.info.question.scale);

  const rows: EvaluationRow[] = [];
  await withProgress(async (onProgress) => {
    for (const batch of inBatches(answers, batchSize, onProgress)) {
      const texts = batch.map(({ text }) => text);
      const predictions = await model.predict(texts, scoring);
      for (const [index, answer] of batch.entries()) {
        const prediction = predictions[index];
        if (prediction) rows.push({ ...answer, ...prediction });
      }
    }
  });

  const evaluation = evaluate(rows, scale);
  if (options.report) {
    const title = `${basename(options.model)} on ${basename(options.data)}`;
    await writeOutput(options.report, reportPage(title, model.info, evaluation));
  }
  console.log(options.format === "json" ? JSON.stringify(evaluation) : summaryText(evaluation));
}

/** A scale that was inferred from the training marks may lack the rarest scores. */
function scaleHolding(answers: MarkedAnswer[], own: Scale): Scale {
  const marks = answers.flatMap(({ human, secondHuman = human }) => [human, secondHuman]);
  if (marks.every((mark) => mark >= own.min && mark <= own.max)) return own;
  const wider = inferScale([own.min, own.max, ...marks], { step: own.step });
  console.error(
    `Warning: The model scores from ${own.min} to ${own.max}, and these marks need ${wider.min} to ${wider.max}.`,
  );
  return wider;
}

function readMarkedAnswers(options: Options, { max }: Scale): Promise<MarkedAnswer[]> {
  return readDataFile(options.data, options, (table, columns) => {
    const reading = { ...options, scale: { max }, mayPassTop: true };
    const { examples, rows, maxima } = readReported(options.data, table, columns, reading);
    const secondColumn = optionalColumn(table, options.secondScoreColumn, "score2");
    const groupColumn = optionalColumn(table, options.groupColumn, "group") ?? -1;
    const second =
      secondColumn === undefined
        ? undefined
        : readMarks({ ...table, rows }, secondColumn, { ...reading, otherwiseOutOf: maxima[0] });
    return examples.map(({ text, score }, index) => ({
      text,
      human: score,
      secondHuman: second?.marks[index]?.score,
      group: rows[index]?.cells[groupColumn]?.trim() || undefined,
    }));
  });
}

function optionalColumn(
  table: Table,
  named: string | undefined,
  usual: string,
): number | undefined {
  if (named !== undefined) return columnNamed(table, named);
  const column = table.headings.findIndex((heading) => heading.toLowerCase() === usual);
  return column < 0 ? undefined : column;
}
