import { z } from "zod";
import { type Question, pickQuestion } from "../questions/lookup.js";
import { asksAlike } from "../questions/versions.js";
import type { Transaction } from "../runtime/db/database.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";

/** Where a text comes from. A page may replace its own earlier edits, even if their replies were lost. */
export interface Edit {
  editor: string;
  number: number;
  /** The revision that the page last saw. */
  seen?: string | null;
}

export const editSchema = z.object({ editor: z.string().min(1).max(64), number: z.int() });

export interface Written {
  text: string;
  /** The file that the text was read from. */
  uploadId?: string | null;
  /** A caller who gives none replaces whatever draft there is. */
  edit?: Edit | null;
}

export interface GivenAnswer extends Written {
  questionId?: string | null;
  /** The version that the student was shown. */
  questionVersion?: number | null;
}

export interface PairedAnswer extends Written {
  question: Question;
  /** The version that it answers, where that is not the present one. */
  versionId?: string;
}

/** One answer for each question, in their order. A question that was left out is blank. */
export function pairAnswers(questions: Question[], given: GivenAnswer[]): PairedAnswer[] {
  const texts = new Map<string, Written>();
  for (const { questionId, text, uploadId, edit } of given) {
    checkLimit("textLength", text.length, "characters in an answer");
    if (edit) parseInput(editSchema, edit);
    const { id, position } = pickQuestion(questions, questionId);
    if (texts.has(id)) {
      throw new AppError("INVALID_INPUT", `Question ${position + 1} is answered twice.`);
    }
    texts.set(id, { text, uploadId, edit });
  }
  return questions.map((question) => ({ question, text: "", ...texts.get(question.id) }));
}

/**
 * Has each answer name the version that the student saw. It refuses work on a question that has
 * been replaced since, and a page that lacks a question. A caller who names no version sees the present.
 */
export async function asSeen(
  db: Transaction,
  answers: PairedAnswer[],
  given: GivenAnswer[],
): Promise<PairedAnswer[]> {
  if (given.every(({ questionVersion }) => questionVersion == null)) return answers;
  const seen: PairedAnswer[] = [];
  for (const answer of answers) {
    const { id: questionId, current, position } = answer.question;
    const own = given.find((each) => (each.questionId ?? questionId) === questionId);
    const number = own?.questionVersion ?? current.number;
    const version =
      number === current.number
        ? current
        : await db.questionVersion.findFirst({ where: { questionId, number } });
    if (!own || !version || !asksAlike(version, current)) {
      throw new AppError(
        "CONFLICT",
        `Question ${position + 1} was ${own ? "replaced" : "added"} while you were writing, so nothing was submitted. Read it, and submit again.`,
      );
    }
    seen.push({ ...answer, versionId: version.id });
  }
  return seen;
}
