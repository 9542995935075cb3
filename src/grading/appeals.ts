import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found, submissionsInReach } from "../access/reach.js";
import { publishOn } from "../events/publish.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Appeal, Mark, Submission } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { isAssistant } from "./mark-changes.js";
import { confirmsAssistants } from "./release-policy.js";

/** The grade stands until a person changes it. Asking twice gives the appeal that is open, with both reasons. */
export async function openAppeal(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  { id: submissionId, studentId, assignmentId, gradeId }: Submission,
  reason: string | null,
): Promise<Appeal> {
  checkLimit("commentLength", reason?.length ?? 0, "characters in a reason");
  if (!gradeId) throw new AppError("CONFLICT", "This submission has no grade to look at again.");
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [studentId]);
    const open = await tx.appeal.findFirst({ where: { submissionId, resolvedAt: null } });
    if (open) return addReason(tx, open, reason);
    await audit(tx, {
      ...doneBy(principal, assignmentId),
      action: "APPEAL_OPENED",
      subjectId: submissionId,
    });
    const appeal = await tx.appeal.create({ data: { submissionId, reason, createdAt: app.now() } });
    await publishOn(app, tx, assignmentId, {
      type: "APPEAL_OPENED",
      submissionId,
      appealId: appeal.id,
    });
    return appeal;
  });
}

async function addReason(tx: Transaction, open: Appeal, more: string | null): Promise<Appeal> {
  if (!more || open.reason?.includes(more)) return open;
  const reason = [open.reason, more].filter(Boolean).join("\n\n");
  checkLimit("commentLength", reason.length, "characters in the reasons of this appeal");
  return tx.appeal.update({ where: { id: open.id }, data: { reason } });
}

/** An appeal that a mark has closed can still be given its reply. */
export async function resolveAppeal(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  id: string,
  reply: string | null,
): Promise<Appeal> {
  checkLimit("commentLength", reply?.length ?? 0, "characters in a reply");
  const where = { id, submission: submissionsInReach(principal) };
  const answers = { where: { mark: { byAssistant: false } }, select: { id: true } };
  const include = { submission: { include: { assignment: true, answers } } };
  const { submission } = await found("appeal", app.db.appeal.findFirst({ where, include }));
  const isInstructors = submission.answers.length > 0 || confirmsAssistants(submission.assignment);
  if (isInstructors && isAssistant(principal)) {
    throw new AppError(
      "FORBIDDEN",
      "This grade has an instructor's word, so only an instructor can answer an appeal against it.",
    );
  }
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [submission.studentId]);
    return close(app, tx, principal, { id, submission, reply });
  });
}

async function close(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  principal: Principal,
  { id, submission, reply }: { id: string; submission: Submission; reply: string | null },
): Promise<Appeal> {
  const wasOpen = (await tx.appeal.count({ where: { id, resolvedAt: null } })) > 0;
  const [resolved] = await tx.appeal.updateManyAndReturn({
    where: { id, OR: [{ resolvedAt: null }, ...(reply ? [{ reply: null }, { reply }] : [])] },
    data: { reply: reply ?? undefined, resolvedBy: principal.id, resolvedAt: app.now() },
  });
  if (!resolved) throw new AppError("CONFLICT", "Someone has already answered this appeal.");
  await audit(tx, {
    ...doneBy(principal, submission.assignmentId),
    action: "APPEAL_RESOLVED",
    subjectId: submission.id,
  });
  if (wasOpen) {
    const event = { type: "APPEAL_RESOLVED", submissionId: submission.id, appealId: id } as const;
    await publishOn(app, tx, submission.assignmentId, event);
  }
  return resolved;
}

/** An appeal has had its answer once a person has marked every answer since it was made. */
export async function closeIfAnswered(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  principal: Principal,
  submission: Submission,
): Promise<void> {
  const submissionId = submission.id;
  const open = await tx.appeal.findFirst({ where: { submissionId, resolvedAt: null } });
  if (!open) return;
  const OR = [{ markId: null }, { mark: { createdAt: { lt: open.createdAt } } }];
  if ((await tx.answer.count({ where: { submissionId, OR } })) > 0) return;
  await close(app, tx, principal, { id: open.id, submission, reply: null });
}

/** Without the mark that answered it, it is no longer true that a person looked again. */
export async function reopenAnsweredBy(
  app: Needs<"jobs">,
  tx: Transaction,
  principal: Principal,
  { id: submissionId, assignmentId }: Submission,
  { createdAt: markedAt }: Pick<Mark, "createdAt">,
): Promise<void> {
  const latest = await tx.appeal.findFirst({ where: { submissionId }, orderBy: { id: "desc" } });
  if (!latest?.resolvedAt || markedAt < latest.createdAt || markedAt > latest.resolvedAt) return;
  await tx.appeal.update({
    where: { id: latest.id },
    data: { resolvedAt: null, resolvedBy: null },
  });
  await audit(tx, {
    ...doneBy(principal, assignmentId),
    action: "APPEAL_REOPENED",
    subjectId: submissionId,
  });
  await publishOn(app, tx, assignmentId, {
    type: "APPEAL_REOPENED",
    submissionId,
    appealId: latest.id,
  });
}
