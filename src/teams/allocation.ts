// An allocation decides what the queue offers. What a marker may open and change is their reach.
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { answersWithin, inAnyOf, studentsInReach } from "../access/reach.js";
import { awaitingSecondMarkBy, marksBlind } from "../access/sight.js";
import { type AssignmentWithQuestions, pickQuestion } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Allocation, Assignment, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { checkedGroupIds } from "./groups.js";
import { staffOf } from "./staff.js";

export interface Share extends Allocation {
  answers: Prisma.AnswerWhereInput;
}

/**
 * Nothing is kept for a marker who has left the course, or whose limits hide it from them. What the
 * LMS allows in its own activity is known only to a session, so the caller's limits are their own.
 */
export async function sharesOf(
  db: Transaction,
  caller: Principal,
  assignment: Assignment,
): Promise<Share[]> {
  const allocations = await db.allocation.findMany({ where: { assignmentId: assignment.id } });
  if (allocations.length === 0) return [];
  const staff = await staffOf(db, assignment.courseId);
  return allocations.flatMap((allocation) => {
    const { assignmentId, markerId, questionIds, groupIds } = allocation;
    const marker = staff.find(({ personId }) => personId === markerId);
    if (!marker) return [];
    const student = {
      AND: [
        studentsInReach(markerId === caller.id ? caller : marker),
        groupIds.length > 0 ? inAnyOf(groupIds) : {},
      ],
    };
    const questionId = questionIds.length > 0 ? { in: questionIds } : undefined;
    return { ...allocation, answers: { questionId, submission: { assignmentId, student } } };
  });
}

/**
 * The answers that a marker is to be offered. Those that are allocated to nobody go to instructors,
 * and to assistants who have no share of their own.
 */
export async function offeredTo(
  db: Transaction,
  marker: Principal,
  { id: questionId, assignment }: { id: string; assignment: Assignment },
): Promise<Prisma.AnswerWhereInput> {
  const shares = await sharesOf(db, marker, assignment);
  const own = shares.filter(({ markerId }) => markerId === marker.id).map(({ answers }) => answers);
  const takesTheRest = own.length === 0 || marker.permissions.has("MANAGE");
  const unallocated = { ...answersWithin(marker), NOT: shares.map(({ answers }) => answers) };
  const allocated =
    shares.length > 0
      ? { OR: [...own, ...(takesTheRest ? [unallocated] : [])] }
      : answersWithin(marker);
  // Prisma adds a join for each mention of a relation, and the queue's statements have many already.
  const unseen = marksBlind(marker)
    ? await db.answer.findMany({
        where: { questionId, ...awaitingSecondMarkBy(marker) },
        select: { id: true },
      })
    : [];
  return { AND: [allocated, { id: { notIn: unseen.map(({ id }) => id) } }] };
}

/** Replaces the marker's share. With neither questions nor groups, they have none. */
export async function allocateMarking(
  app: Needs<"db">,
  principal: Principal,
  { id: assignmentId, courseId, questions }: AssignmentWithQuestions,
  given: Pick<Allocation, "markerId" | "questionIds" | "groupIds">,
): Promise<void> {
  const { markerId } = given;
  checkLimit("questions", given.questionIds.length, "questions");
  const questionIds = [...new Set(given.questionIds)].map((id) => pickQuestion(questions, id).id);
  const groupIds = await checkedGroupIds(app.db, courseId, given.groupIds);
  if (!(await staffOf(app.db, courseId)).some(({ personId }) => personId === markerId)) {
    throw new AppError("NOT_FOUND", "This course has no such instructor or assistant.");
  }
  const key = { assignmentId, markerId };
  const share = { questionIds, groupIds };
  await app.db.$transaction(async (tx) => {
    if (questionIds.length + groupIds.length === 0) await tx.allocation.deleteMany({ where: key });
    else {
      const where = { assignmentId_markerId: key };
      await tx.allocation.upsert({ where, create: { ...key, ...share }, update: share });
    }
    const who = doneBy(principal, assignmentId);
    await audit(tx, { ...who, action: "MARKING_ALLOCATED", subjectId: markerId, detail: share });
  });
}
