import { Command, Option } from "commander";
import { quadraticWeightedKappa } from "../../models/evaluation/index.js";
import {
  type Criterion,
  inferScale,
  ModelError,
  type ModelInfo,
  type Scale,
  SCORER_NAMES,
  trainModel,
  type TrainOptions,
} from "../../models/index.js";
import { describeJudge, recordOf } from "../../models/judge/record.js";
import {
  columnNamed,
  dataOptions,
  type DataOptions,
  readDataFile,
  readReported,
} from "./data-file.js";
import { readingsFrom } from "./judge-options.js";
import { checkOutput, writeOutput } from "./local-files.js";
import { wholeNumberFrom } from "./option-values.js";
import { withProgress } from "./progress.js";
import { type ResourceOptions, resourceOptions, resourcesFrom } from "./resource-options.js";
import {
  givenScale,
  questionFrom,
  type QuestionOptions,
  questionOptions,
} from "./train-question.js";

interface Options
  extends
    QuestionOptions,
    DataOptions,
    ResourceOptions,
    Pick<TrainOptions, "language" | "scorer" | "quick" | "preset" | "epochs" | "threads" | "seed"> {
  out: string;
  data?: string;
  dev?: string;
}

export function trainCommand(): Command {
  const command = new Command("train")
    .description("Train a model on marked answers, or start one from a question alone")
    .requiredOption("--out <file>", "where to write the model")
    .option("--data <file>", "marked answers: CSV, TSV or xlsx with text and score columns")
    .option("--dev <file>", "more marked answers, used only to select and calibrate")
    .addOption(new Option("--scorer <name>", "what to train").choices(SCORER_NAMES).default("auto"))
    .option("--language <tag>", "the answers' language, as a BCP 47 tag (default: en)")
    .option("--quick", "leave the networks and other slow work out of auto")
    .addOption(new Option("--preset <name>", "a network's published settings").choices(["paper"]))
    .option("--epochs <n>", "run exactly this many epochs", wholeNumberFrom(1))
    .option("--threads <n>", "use at most this many threads", wholeNumberFrom(1))
    .option("--seed <n>", "the same seed and data give the same model", wholeNumberFrom(0))
    .action(train);
  const shared = [
    ...questionOptions(),
    ...dataOptions(["text", "score", "id"]),
    ...resourceOptions(),
  ];
  for (const option of shared) command.addOption(option);
  return command;
}

async function train(options: Options): Promise<void> {
  const { out, scorer, quick, preset, epochs, threads, seed } = options;
  await checkOutput(out, [
    options.data,
    options.dev,
    options.sourceFile,
    options.vectors,
    options.liwc,
  ]);
  const question = await questionFrom(options);
  const given = givenScale(options);
  const { examples, top } = await readMarked(options.data, options, given, question.criteria);
  const scale = { ...given, max: top };
  const { examples: dev } = await readMarked(options.dev, options, scale, question.criteria);
  const marks = [...examples, ...dev].map(({ score }) => score);

  // A second Ctrl-C finds no listener, and ends the process at once.
  const cancellation = new AbortController();
  process.once("SIGINT", () => cancellation.abort());
  const model = await withProgress(async (onProgress) =>
    trainModel({
      question: { ...question, scale: inferScale(marks, scale) },
      examples,
      dev,
      scorer,
      quick,
      preset,
      epochs,
      threads,
      seed,
      language: options.language,
      resources: resourcesFrom(options),
      readings: await readingsFrom(options),
      signal: cancellation.signal,
      onProgress,
    }),
  );
  if (cancellation.signal.aborted) throw new ModelError("CANCELLED", "Training was cancelled.");

  await writeOutput(out, model.save());
  for (const warning of model.info.warnings) console.error(`Warning: ${warning}`);
  console.log(describe(out, model.info, marks.length));
}

async function readMarked(
  path: string | undefined,
  options: Options,
  scale: Partial<Scale>,
  rubric?: readonly Criterion[],
) {
  if (path === undefined) return { examples: [], top: scale.max };
  return readDataFile(path, options, (table, columns) => {
    const criteria = Object.fromEntries(
      (rubric ?? []).map(({ name }) => [name, columnNamed(table, name)]),
    );
    const { examples, top = scale.max } = readReported(
      path,
      table,
      { ...columns, criteria },
      { ...options, scale, rubric },
    );
    return { examples, top };
  });
}

function describe(
  path: string,
  { question, markCount, members, heldOut, judge }: ModelInfo,
  marksWithDev: number,
): string {
  const { min, max, step } = question.scale;
  const kappa = quadraticWeightedKappa(
    heldOut.map(({ human }) => human),
    heldOut.map(({ score }) => score),
  );
  const validation =
    heldOut.length === 0
      ? "none, since there are too few marks"
      : `QWK ${kappa.value?.toFixed(3) ?? "undefined"} on ${heldOut.length} held-out answers`;
  return [
    `Model       ${path}`,
    `Marks       ${markCount}`,
    `Scale       ${min} to ${max} by ${step}`,
    `Members     ${members.map(({ name, weight }) => `${name} ${weight.toFixed(2)}`).join(", ")}`,
    `Validation  ${validation}`,
    ...(judge
      ? [`Judge       ${describeJudge(recordOf(judge, question.scale, marksWithDev))}`]
      : []),
  ].join("\n");
}
