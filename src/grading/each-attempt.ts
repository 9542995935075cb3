import { queueDelivery } from "../passback/queue-delivery.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Grade, Submission } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

/**
 * In an LMS's own activity a mark belongs to one attempt, and the LMS decides which attempt counts.
 * So each attempt's grade is sent, or taken back, by itself.
 */
export async function deliverEachAttempt(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  placementId: string,
  attempts: (Submission & { grade: Grade | null })[],
  commentsOn: (grades: Grade[]) => Promise<Map<string, string>>,
): Promise<void> {
  const latest = await tx.delivery.findMany({
    where: { placementId, submissionId: { in: attempts.map(({ id }) => id) } },
    orderBy: { id: "desc" },
    distinct: "submissionId",
  });
  const sent = new Map(latest.map(({ submissionId, gradeId }) => [submissionId, gradeId]));
  const changed = attempts.filter(({ id, gradeId }) => (sent.get(id) ?? null) !== gradeId);
  const comments = await commentsOn(changed.flatMap(({ grade }) => grade ?? []));
  for (const { id: submissionId, studentId, gradeId } of changed) {
    const what = gradeId
      ? ({ kind: "GRADE", gradeId, comment: comments.get(gradeId) } as const)
      : ({ kind: "WITHDRAWAL" } as const);
    await queueDelivery(app, tx, { placementId, studentId, submissionId, ...what }, "attempt");
  }
}
