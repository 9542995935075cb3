// The terms on which Comarker itself takes work in. Work that another system took has met that one's.
import { setImmediate as giveWay } from "node:timers/promises";
import { countWords } from "../../models/text/word-count.js";
import type { Transaction } from "../runtime/db/database.js";
import { AppError } from "../runtime/errors.js";
import { termsFor } from "../submissions/terms.js";
import type { PairedAnswer } from "./answers-input.js";
import type { Arrival } from "./record-submission.js";

/** Refuses work that is past its due date, beyond the student's attempts, or of the wrong length. */
export async function admit(
  tx: Transaction,
  { assignment, studentId, answers, submittedAt }: Arrival,
): Promise<void> {
  const assignmentId = assignment.id;
  const extension = await tx.extension.findFirst({ where: { assignmentId, personId: studentId } });
  const used = await tx.submission.count({ where: { assignmentId, studentId, absence: null } });
  const { closed, attemptsLeft } = termsFor(assignment, extension, used, submittedAt);
  if (closed) {
    throw new AppError(
      "PAST_DUE",
      "The deadline has passed. Ask your instructor for an extension.",
    );
  }
  if (attemptsLeft === 0) {
    throw new AppError(
      "NO_ATTEMPTS_LEFT",
      "You have used every attempt. Ask your instructor if you need another.",
    );
  }
  await checkLengths(answers);
}

/** A student may skip some questions, but an attempt is never spent on an empty page. */
export async function checkLengths(answers: PairedAnswer[]): Promise<void> {
  const written = answers.filter(({ text }) => text.trim() !== "");
  if (written.length === 0) {
    throw new AppError("EMPTY_ANSWER", "The answer is empty. Write something, then submit.");
  }
  for (const { question, text } of written) {
    const { minWords, maxWords, position } = question;
    if (minWords === null && maxWords === null) continue;
    // A long answer in Chinese takes tens of milliseconds, and an attempt may hold a hundred.
    await giveWay();
    const words = countWords(text);
    const which = answers.length > 1 ? `The answer to question ${position + 1}` : "The answer";
    const has = `${which} has ${words} ${words === 1 ? "word" : "words"}`;
    if (minWords !== null && words < minWords) {
      throw new AppError("WORD_LIMIT", `${has}, and needs at least ${minWords}.`);
    }
    if (maxWords !== null && words > maxWords) {
      throw new AppError("WORD_LIMIT", `${has}, and may have at most ${maxWords}.`);
    }
  }
}
