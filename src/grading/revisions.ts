// A write says what it saw, and is refused if that has changed since.
import type { Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Answer, QuestionVersion } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";

/** An answer as the marker last saw it. */
export interface SeenAnswer {
  id: string;
  revision: number;
}

type Revised = Pick<Answer, "id" | "revision"> & { version: { rescalings: number } };

/** Rises with each mark, undo and withdrawal, and with each edit that gives a marker's numbers another meaning. */
export function revisionOf({ revision, version }: Revised, current: QuestionVersion): number {
  return revision + current.rescalings - version.rescalings;
}

export async function checkSeen(
  tx: Transaction,
  { id: questionId, current }: Question,
  answers: Revised[],
  {
    revisions,
    questionVersion,
  }: { revisions: Map<string, number>; questionVersion?: number | null },
): Promise<void> {
  if (questionVersion != null && questionVersion !== current.number) {
    const where = { questionId, number: questionVersion, rescalings: current.rescalings };
    if ((await tx.questionVersion.count({ where })) === 0) {
      throw new AppError(
        "CONFLICT",
        "The question's scale or rubric has changed since you opened it. Look at the new one, and mark again.",
      );
    }
  }
  if (answers.some((answer) => revisions.get(answer.id) !== revisionOf(answer, current))) {
    throw new AppError(
      "CONFLICT",
      "This answer's mark, its grade or the question's scale has changed since you opened it. Look at it again before you mark it.",
    );
  }
}

/** Verdicts are on the points that the marker was shown. One that a colleague has added since stays unjudged. */
export async function versionSeen(
  tx: Transaction,
  { id: questionId, current }: Question,
  {
    questionVersion: number,
    points,
  }: { questionVersion?: number | null; points?: string[] | null },
): Promise<QuestionVersion> {
  if (number == null || number === current.number || !points) return current;
  const where = { questionId, number, askedNumber: current.askedNumber };
  return (await tx.questionVersion.findFirst({ where })) ?? current;
}
