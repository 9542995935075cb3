import { z } from "zod";
import { audit, doneBy } from "../../access/audit.js";
import type { Principal } from "../../access/principal.js";
import { type AssignmentWithQuestions, pickQuestion } from "../../questions/lookup.js";
import { parseInput } from "../../runtime/input.js";
import { LIMITS } from "../../runtime/limits.js";
import type { Needs } from "../../runtime/runtime.js";

const sampleSize = z.object({ count: z.int().min(1).max(LIMITS.marksPerCall) });

/**
 * Draws marked answers at random to be marked again, and returns how many. It takes from each
 * marker in turn, so that one who has marked few is checked too.
 */
export async function drawForSecondMarks(
  app: Needs<"db">,
  principal: Principal,
  { id: assignmentId, questions }: AssignmentWithQuestions,
  { count: wanted, questionId }: { count: number; questionId?: string | null },
): Promise<number> {
  const { count } = parseInput(sampleSize, { count: wanted });
  const from = questionId == null ? questions : [pickQuestion(questions, questionId)];
  return app.db.$transaction(async (tx) => {
    const drawn = await tx.$queryRaw<{ answerId: string }[]>`
      INSERT INTO "SecondMark" ("answerId")
      SELECT a.id FROM "Answer" a JOIN "Mark" m ON m.id = a."markId"
        JOIN "Submission" s ON s.id = a."submissionId"
      WHERE a."questionId" = ANY(${from.map(({ id }) => id)}) AND btrim(a.text) <> ''
        AND s.state <> 'WITHDRAWN' AND NOT s.replaced
        AND NOT EXISTS (SELECT FROM "SecondMark" WHERE "answerId" = a.id)
        AND NOT EXISTS (SELECT FROM "Concern" WHERE "answerId" = a.id)
      ORDER BY row_number() OVER (PARTITION BY m."markedBy" ORDER BY random()), random()
      LIMIT ${count} ON CONFLICT DO NOTHING RETURNING "answerId"`;
    // The first marker's claim would keep it from the second for a while.
    await tx.claim.deleteMany({ where: { answerId: { in: drawn.map((row) => row.answerId) } } });
    const who = doneBy(principal, assignmentId);
    await audit(tx, { ...who, action: "SECOND_MARKS_DRAWN", detail: { answers: drawn.length } });
    return drawn.length;
  });
}

/** Gives up those that have no second mark yet, and returns how many. */
export function cancelSecondMarks(app: Needs<"db">, principal: Principal, assignmentId: string) {
  return app.db.$transaction(async (tx) => {
    const { count } = await tx.secondMark.deleteMany({
      where: { markedBy: null, answer: { question: { assignmentId } } },
    });
    const who = doneBy(principal, assignmentId);
    await audit(tx, { ...who, action: "SECOND_MARKS_CANCELLED", detail: { answers: count } });
    return count;
  });
}
