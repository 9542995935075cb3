// Posting only records the instructor's word on each submission. settle.ts then releases or takes back.
import { audit, doneBy } from "../../access/audit.js";
import type { Principal } from "../../access/principal.js";
import { assignmentsInReach, found, inAnyOf } from "../../access/reach.js";
import type { Transaction } from "../../runtime/db/database.js";
import type { Assignment, Posting, Prisma } from "../../runtime/db/generated/client.js";
import { AppError } from "../../runtime/errors.js";
import { checkLimit } from "../../runtime/limits.js";
import type { Needs } from "../../runtime/runtime.js";
import { lockStudents } from "../../submissions/student-lock.js";
import { draftsOf } from "../../submissions/unposted.js";
import { checkedGroupIds } from "../../teams/groups.js";
import { settleSubmissions } from "../settle.js";

const PER_TRANSACTION = 25;

export interface PostingRequest {
  groupId?: string | null;
  submissionIds?: string[] | null;
  at?: Date | null;
}

type Order = Omit<Posting, "id" | "at">;

/** Returns how many submissions it changed, which for a later time is none yet. */
export async function requestPosting(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  assignment: Assignment,
  { posts, groupId = null, submissionIds, at }: PostingRequest & Pick<Posting, "posts">,
): Promise<{ changed: number; scheduled: Posting | null }> {
  const assignmentId = assignment.id;
  if (groupId !== null) await checkedGroupIds(app.db, assignment.courseId, [groupId]);
  const order = {
    ...{ assignmentId, posts, groupId, requestedBy: principal.id },
    submissionIds: submissionIds ? await checkedSelection(app, assignmentId, submissionIds) : [],
  };
  if (!at) return { changed: await carryOut(app, assignment, order), scheduled: null };
  if (at <= app.now()) {
    throw new AppError("INVALID_INPUT", "That time has passed. Choose a later one.");
  }
  return app.db.$transaction(async (tx) => {
    const waiting = await tx.posting.count({ where: { assignmentId } });
    checkLimit("scheduledPostings", waiting + 1, "postings that wait for their time");
    const scheduled = await tx.posting.create({ data: { ...order, at } });
    await app.jobs.enqueue(tx, "post", { assignmentId }, { startAfter: at });
    await audit(tx, {
      ...doneBy(principal, assignmentId),
      action: "POSTING_SCHEDULED",
      subjectId: scheduled.id,
      detail: { posts, groupId, at },
    });
    return { changed: 0, scheduled };
  });
}

/** An empty selection must not be taken for the whole class. */
async function checkedSelection(app: Needs<"db">, assignmentId: string, given: string[]) {
  checkLimit("marksPerCall", given.length, "submissions");
  const ids = [...new Set(given)];
  if (ids.length === 0) throw new AppError("INVALID_INPUT", "Choose one submission or more.");
  const known = await app.db.submission.count({ where: { assignmentId, id: { in: ids } } });
  if (known === ids.length) return ids;
  throw new AppError("NOT_FOUND", "This assignment has no such submission. Check its id.");
}

/** A student's attempts go together, or taking one back would put another in the gradebook. */
function studentsIn({ groupId, submissionIds }: Order): Prisma.PersonWhereInput {
  return {
    ...(groupId !== null && inAnyOf([groupId])),
    ...(submissionIds.length > 0 && { submissions: { some: { id: { in: submissionIds } } } }),
  };
}

/** Work that is marked after a posting is a draft, which nobody has had the chance to look over. */
async function carryOut(app: Needs<"db" | "jobs" | "now">, assignment: Assignment, order: Order) {
  const { assignmentId, posts, requestedBy: actor } = order;
  const isOut: Prisma.SubmissionWhereInput = {
    OR: [
      { state: "GRADED" },
      { posted: true },
      ...(assignment.postsManually ? [] : [{ state: "HELD" as const, posted: null }]),
    ],
  };
  const affected = posts ? draftsOf(assignment) : isOut;
  const chosen = await app.db.submission.findMany({
    where: { assignmentId, student: studentsIn(order), ...affected },
    distinct: "studentId",
    select: { studentId: true },
  });
  let changed = 0;
  for (let start = 0; start < chosen.length; start += PER_TRANSACTION) {
    const batch = chosen.slice(start, start + PER_TRANSACTION).map(({ studentId }) => studentId);
    changed += await app.db.$transaction(async (tx) => {
      await lockStudents(tx, batch);
      const moved = await tx.submission.updateManyAndReturn({
        where: { assignmentId, studentId: { in: batch }, ...affected },
        data: { posted: posts },
        select: { id: true },
      });
      const ids = moved.map(({ id }) => id);
      // A model's score that a student has seen comes back the same, whatever the model learns meanwhile.
      await tx.answer.updateMany({
        where: { submission: { id: { in: ids }, state: "GRADED" }, state: "ACCEPTED" },
        data: { state: "CONFIRMED" },
      });
      await settleSubmissions(app, tx, ids, { actor });
      const unready = posts ? await keepUnready(tx, assignment, ids) : [];
      const done = ids.filter((id) => !unready.includes(id));
      const who = { tenantId: assignment.tenantId, assignmentId, actor };
      const action = posts ? "GRADE_POSTED" : "GRADE_UNPOSTED";
      await audit(tx, ...done.map((subjectId) => ({ ...who, action, subjectId })));
      return done.length;
    });
  }
  return changed;
}

/** An edit whose job has yet to run may have undone a draft. The score that follows is not posted. */
async function keepUnready(tx: Transaction, { postsManually }: Assignment, ids: string[]) {
  const unready = await tx.submission.updateManyAndReturn({
    where: { id: { in: ids }, state: { in: ["RECEIVED", "WAITING"] } },
    data: { posted: postsManually ? null : false },
    select: { id: true },
  });
  return unready.map(({ id }) => id);
}

/** Each is deleted only once it is done, so one that a crash cut short is finished later. */
export async function carryOutDuePostings(
  app: Needs<"db" | "jobs" | "now">,
  { assignmentId }: { assignmentId: string },
): Promise<void> {
  for (;;) {
    const due = await app.db.posting.findFirst({
      where: { assignmentId, at: { lte: app.now() } },
      orderBy: [{ at: "asc" }, { id: "asc" }],
      include: { assignment: true },
    });
    if (!due) return;
    await carryOut(app, due.assignment, due);
    await app.db.posting.deleteMany({ where: { id: due.id } });
  }
}

/** After a restore no posting has a job, and a job may have run a moment early by our clock. */
export async function wakePostings(app: Needs<"db" | "jobs" | "now">): Promise<void> {
  const due = await app.db.posting.groupBy({
    by: "assignmentId",
    where: { at: { lte: app.now() } },
  });
  for (const { assignmentId } of due) await app.jobs.enqueue(app.db, "post", { assignmentId });
}

export async function cancelPosting(app: Needs<"db" | "now">, principal: Principal, id: string) {
  const where = { id, assignment: assignmentsInReach(principal) };
  const { assignmentId } = await found("scheduled posting", app.db.posting.findFirst({ where }));
  await app.db.$transaction(async (tx) => {
    const { count } = await tx.posting.deleteMany({ where: { id, at: { gt: app.now() } } });
    if (count === 0) throw new AppError("CONFLICT", "Its time has come, so it is under way.");
    const who = doneBy(principal, assignmentId);
    await audit(tx, { ...who, action: "POSTING_CANCELLED", subjectId: id });
  });
}
