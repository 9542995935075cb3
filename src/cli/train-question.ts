import { InvalidArgumentError, Option } from "commander";
import type { Criterion, KeyPoint, Question, QuestionKind, Scale } from "../../models/question.js";
import { MAX_DOCUMENT_BYTES, readDocument } from "../files/document.js";
import { describeUnread } from "../files/unread.js";
import { AppError } from "../runtime/errors.js";
import { readInput } from "./local-files.js";
import { decimal, repeatable } from "./option-values.js";

export interface QuestionOptions extends Partial<Scale> {
  kind: QuestionKind;
  question?: string;
  guidance?: string;
  reference?: string[];
  keyPoint?: string[];
  keyPointWeight?: number[];
  wrongIdea?: string[];
  tolerance?: number;
  criterion?: Criterion[];
  sourceFile?: string;
  encoding?: string;
}

export function questionOptions(): Option[] {
  const repeated = (flags: string, description: string, parse: (text: string) => unknown) =>
    new Option(flags, `${description}; may be repeated`).argParser(repeatable(parse));
  return [
    new Option("--kind <kind>", "what is marked")
      .choices(["short-answer", "essay"])
      .makeOptionMandatory(),
    new Option("--question <text>", "what the students were asked"),
    repeated("--reference <text>", "an answer that earns full marks", String),
    repeated("--key-point <text>", "something that a full answer says", String),
    repeated("--key-point-weight <n>", "one for each key point, in order", decimal),
    repeated("--wrong-idea <text>", "a mistake to look for, as a statement", String),
    new Option("--tolerance <percent>", "how far a number may be from the expected one").argParser(
      percentage,
    ),
    new Option("--guidance <text>", "the marking scheme in your own words, for the judge"),
    repeated(
      "--criterion <name=max>",
      "a rubric criterion, marked in the column of that name",
      criterion,
    ),
    new Option(
      "--source-file <file>",
      "a passage that students read first: .txt, .docx, .odt or .pdf",
    ),
    new Option("--min <n>", "the lowest score (default: from the marks)").argParser(decimal),
    new Option("--max <n>", "the highest score (default: from the marks)").argParser(decimal),
    new Option("--step <n>", "the step between scores (default: from the marks)").argParser(
      decimal,
    ),
  ].map((option) => option.helpGroup("The question:"));
}

function percentage(text: string): number {
  const value = decimal(text.replace(/\s*%$/, ""));
  if (value < 0 || value > 100) throw new InvalidArgumentError("Give a percentage from 0 to 100.");
  return value / 100;
}

function criterion(text: string): Criterion {
  const [, name, max] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (name === undefined || max === undefined) {
    throw new InvalidArgumentError("Give a name and its highest score, such as Clarity=4.");
  }
  return { name, scale: { min: 0, max: decimal(max), step: 1 } };
}

/** The parts of the scale that the options fix. A rubric fixes all three. */
export function givenScale({
  min,
  max,
  step,
  criterion: criteria,
}: QuestionOptions): Partial<Scale> {
  if (!criteria) return { min, max, step };
  const total = criteria.reduce((sum, { scale }) => sum + scale.max, 0);
  return { min: min ?? 0, max: max ?? total, step: step ?? 1 };
}

export async function questionFrom(options: QuestionOptions): Promise<Question> {
  const { kind, question, reference, criterion: criteria, sourceFile, step = 1 } = options;
  return {
    kind,
    text: question,
    guidance: options.guidance,
    references: reference,
    wrongIdeas: options.wrongIdea,
    tolerance: options.tolerance,
    keyPoints: keyPoints(options),
    criteria: criteria?.map(({ name, scale }) => ({ name, scale: { ...scale, step } })),
    sourceText: sourceFile && (await readSource(sourceFile, options)),
  };
}

async function readSource(path: string, options: QuestionOptions): Promise<string> {
  const read = (bytes: Uint8Array) => readDocument(bytes, options);
  const { text, unread } = await readInput(path, read, MAX_DOCUMENT_BYTES);
  const warning = describeUnread(unread);
  if (warning) console.error(`${path}: ${warning}`);
  return text;
}

function keyPoints({ keyPoint, keyPointWeight }: QuestionOptions): KeyPoint[] | undefined {
  if (keyPointWeight && keyPointWeight.length !== keyPoint?.length) {
    throw new AppError(
      "INVALID_INPUT",
      "Give one --key-point-weight for each --key-point, or none.",
    );
  }
  return keyPoint?.map((text, index) => ({ text, weight: keyPointWeight?.[index] ?? 1 }));
}
