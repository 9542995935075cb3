import type { Transaction } from "../runtime/db/database.js";
import type { Grade } from "../runtime/db/generated/client.js";
import { pointsOf } from "./cell-record.js";

/** Less than a gradebook shows. */
const UNSEEN_SHARE = 1e-6;

/**
 * An instructor who kept the gradebook's grade over ours has not changed their mind by adding a
 * comment. So a grade of the same share takes over that choice. True if this one did.
 */
export async function staysKept(
  tx: Transaction,
  cell: { placementId: string; studentId: string },
  { id: gradeId, submissionId, points, maxPoints }: Grade,
): Promise<boolean> {
  const latest = await tx.delivery.findFirst({
    where: { ...cell, kind: { not: "SUBMITTED" } },
    orderBy: { id: "desc" },
    include: { grade: { select: { points: true, maxPoints: true } } },
  });
  if (latest?.state !== "KEPT_LMS_GRADE" || latest.submissionId !== submissionId) return false;
  const { grade: refused, tenantId, kind, state, cause, lmsPoints } = latest;
  if (
    !refused ||
    !(Math.abs(refused.points / refused.maxPoints - points / maxPoints) < UNSEEN_SHARE)
  ) {
    return false;
  }
  const scaled = lmsPoints && pointsOf(lmsPoints / refused.maxPoints, maxPoints);
  await tx.delivery.createMany({
    data: { ...cell, tenantId, submissionId, gradeId, kind, state, cause, lmsPoints: scaled },
  });
  return true;
}
