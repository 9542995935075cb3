import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import type { Example, Question, QuestionKind, Scale } from "../models/question.js";

export interface Row extends Example {
  id: string;
  /** Every column of the file, by heading. */
  cells: Record<string, string>;
}

export interface Prompt {
  id: string;
  question: Question & { scale: Scale };
  /** What the set's own rubric gives credit for. No model is told unless a suite passes them on. */
  keyElements?: string[];
  train: Row[];
  dev: Row[];
  test: Row[];
}

const promptsSchema = z.array(
  z.object({
    id: z.string(),
    question: z.string(),
    source_text: z.string().nullish(),
    reference: z.string().optional(),
    key_elements: z.array(z.string()).optional(),
    range: z.tuple([z.number(), z.number()]),
  }),
);

/** ASAP short answers: the training file against the public test file. */
export async function asapSas(dataDir: string): Promise<Prompt[]> {
  const folder = join(dataDir, "asap-sas");
  return readPrompts(folder, "short-answer", 1, async (id) => ({
    train: await readRows(join(folder, "train", `${id}.tsv`)),
    dev: [],
    test: await readRows(join(folder, "test", `${id}.tsv`)),
  }));
}

/** ASAP essays, in one of the five folds of Taghipour and Ng (2016), numbered from 0. */
export async function asapAes(dataDir: string, fold: number): Promise<Prompt[]> {
  const folder = join(dataDir, "asap-aes");
  const readIds = async (part: string) => {
    const list = await readFile(join(folder, "folds", `fold_${fold}`, `${part}_ids.txt`), "utf8");
    return new Set(list.split(/\s+/));
  };
  const [train, dev, test] = await Promise.all([readIds("train"), readIds("dev"), readIds("test")]);
  return readPrompts(folder, "essay", 1, async (id) => {
    const rows = await readRows(join(folder, `${id}.tsv`));
    return {
      train: rows.filter((row) => train.has(row.id)),
      dev: rows.filter((row) => dev.has(row.id)),
      test: rows.filter((row) => test.has(row.id)),
    };
  });
}

/** The English Short Answer Feedback set. Its unseen questions have no training rows. */
export function safEn(dataDir: string): Promise<Prompt[]> {
  return readByOfficialSplit(join(dataDir, "saf-en"), 0.125);
}

/** Its German part. */
export function safDe(dataDir: string): Promise<Prompt[]> {
  return readByOfficialSplit(join(dataDir, "saf-de"), 0.25);
}

/** SemEval-2013's SciEntsBank. Its unseen questions and domains have no training rows. */
export function sciEntsBank(dataDir: string): Promise<Prompt[]> {
  return readByOfficialSplit(join(dataDir, "semeval-scientsbank"), 1);
}

/** Essays by learners of English. The set has no splits, and settings were chosen on prompts 01 to 04. */
export function ellipse(dataDir: string): Promise<Prompt[]> {
  const folder = join(dataDir, "ellipse");
  return readPrompts(folder, "essay", 0.5, async (id) => ({
    train: [],
    dev: [],
    test: await readRows(join(folder, `${id}.tsv`)),
  }));
}

function readByOfficialSplit(folder: string, step: number): Promise<Prompt[]> {
  return readPrompts(folder, "short-answer", step, async (id) => {
    const rows = await readRows(join(folder, `${id}.tsv`));
    return {
      train: rows.filter((row) => row.cells.split?.startsWith("train")),
      dev: [],
      test: rows.filter((row) => !row.cells.split?.startsWith("train")),
    };
  });
}

async function readPrompts(
  folder: string,
  kind: QuestionKind,
  step: number,
  readParts: (id: string) => Promise<Pick<Prompt, "train" | "dev" | "test">>,
): Promise<Prompt[]> {
  const described = promptsSchema.parse(
    JSON.parse(await readFile(join(folder, "prompts.json"), "utf8")),
  );
  return Promise.all(
    described.map(
      async ({ id, question, source_text, reference, key_elements, range: [min, max] }) => ({
        id,
        question: {
          kind,
          text: question,
          ...(source_text ? { sourceText: source_text } : {}),
          ...(reference ? { references: [reference] } : {}),
          scale: { min, max, step },
        },
        keyElements: key_elements,
        ...(await readParts(id)),
      }),
    ),
  );
}

async function readRows(file: string): Promise<Row[]> {
  const records = parse<Record<string, string>>(await readFile(file), {
    delimiter: "\t",
    columns: true,
  });
  return records.map((cells) => ({
    id: cells.id!,
    text: cells.text!,
    score: Number(cells.score),
    cells,
  }));
}
