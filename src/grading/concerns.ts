// A concern belongs to the answer and not to a prediction, so that no refit or mark can lose it.
import { z } from "zod";
import type { Explanation, Range } from "../../models/prediction.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found, submissionsInReach } from "../access/reach.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Answer, Concern, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

/** It is announced until an instructor has acknowledged it, whoever has marked it. */
export const WAITING_CONCERN = {
  concern: { acknowledgedAt: null },
} satisfies Prisma.AnswerWhereInput;

export function passagesOf({ passages }: Concern): Range[] {
  return z.array(z.object({ start: z.int(), end: z.int() })).parse(passages);
}

/** Gives the answers that have a new one. The caller holds the students' locks. */
export async function raiseConcerns(
  app: Needs<"now">,
  tx: Transaction,
  screened: { answerId: string; flagged: Explanation["flagged"] }[],
): Promise<string[]> {
  const data = screened.flatMap(({ answerId, flagged }) => {
    const passages = flagged.flatMap(({ flag, start, end }) =>
      flag === "CONCERN" ? { start, end } : [],
    );
    return passages.length > 0 ? { answerId, passages, raisedAt: app.now() } : [];
  });
  if (data.length === 0) return [];
  const raised = await tx.concern.createManyAndReturn({ data, skipDuplicates: true });
  const ids = raised.map(({ answerId }) => answerId);
  // Its marker is shown why it comes first, so the mark is no blind test.
  await tx.answer.updateMany({ where: { id: { in: ids }, markId: null }, data: { blind: false } });
  return ids;
}

/** Ends the announcement. The answer still needs a person's mark, and still gets no machine feedback. */
export async function acknowledgeConcern(
  app: Needs<"db" | "now">,
  principal: Principal,
  answerId: string,
): Promise<Answer> {
  const where = { id: answerId, submission: submissionsInReach(principal) };
  const include = { submission: true, concern: true };
  const answer = await found("answer", app.db.answer.findFirst({ where, include }));
  if (!answer.concern) throw new AppError("CONFLICT", "This answer has no concern to acknowledge.");
  await app.db.$transaction(async (tx) => {
    const { count } = await tx.concern.updateMany({
      where: { answerId, acknowledgedAt: null },
      data: { acknowledgedAt: app.now(), acknowledgedBy: principal.id },
    });
    if (count === 0) return;
    const who = doneBy(principal, answer.submission.assignmentId);
    await audit(tx, { ...who, action: "CONCERN_ACKNOWLEDGED", subjectId: answerId });
  });
  return answer;
}

/** Someone who may be at risk must be found, whether or not marking is anonymous. */
export async function identifyWriter(app: Needs<"db">, principal: Principal, answerId: string) {
  const where = { id: answerId, submission: submissionsInReach(principal) };
  const include = { submission: { include: { student: true } }, concern: true };
  const { submission, concern } = await found(
    "answer",
    app.db.answer.findFirst({ where, include }),
  );
  if (!concern) throw new AppError("CONFLICT", "This answer has no concern.");
  const who = doneBy(principal, submission.assignmentId);
  await audit(app.db, { ...who, action: "WRITER_IDENTIFIED", subjectId: answerId });
  return submission.student;
}
