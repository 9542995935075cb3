import { liveKeys } from "../access/api-keys.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { publish } from "../events/publish.js";
import { deleteUnusedPictures } from "../pictures/deletion.js";
import { picturesUsed } from "../pictures/uses.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

export interface Deletion {
  submissions: number;
  /** Why the caller cannot delete it, if they cannot. */
  refusal: string | null;
}

/**
 * Work goes with it only if it was a trial, the caller owns it, and `confirmed` is the number of its
 * submissions. So work that arrived after the caller looked is never deleted unawares.
 */
export async function deleteAssignment(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  assignment: Assignment,
  confirmed?: number | null,
): Promise<void> {
  const { id, courseId } = assignment;
  await app.db.$transaction(async (tx) => {
    // Marking and scoring lock a student before any of their rows, and so must this.
    await tx.$queryRaw`
      SELECT 1 FROM "Person" WHERE id IN (SELECT "studentId" FROM "Submission" WHERE "assignmentId" = ${id})
      ORDER BY id FOR NO KEY UPDATE`;
    // The row lock waits for any submission that is being stored, so the count is final.
    await tx.$queryRaw`SELECT 1 FROM "Assignment" WHERE id = ${id} FOR UPDATE`;
    const { submissions, refusal } = await previewDeletion(app, tx, principal, assignment);
    if (refusal) throw new AppError("CONFLICT", refusal);
    if (submissions > 0 && confirmed !== submissions) {
      throw new AppError(
        "CONFLICT",
        `This assignment has submissions, so nothing was deleted. To delete them and their grades for good, pass \`withSubmissions: ${submissions}\`.`,
      );
    }
    const pictureIds = await picturesUsed(tx, { assignmentId: id });
    await tx.placement.deleteMany({ where: { assignmentId: id, kind: "ACTIVITY" } });
    // These people stand for rows of its sheet, and for nothing else.
    const inSheet = { tenantId: assignment.tenantId, externalId: { startsWith: `sheet ${id} ` } };
    if (assignment.sheet !== null) await tx.person.deleteMany({ where: inSheet });
    if ((await tx.assignment.deleteMany({ where: { id } })).count === 0) return;
    await deleteUnusedPictures(tx, { tenantId: assignment.tenantId, id: { in: pictureIds } });
    const detail = { courseId, submissions };
    await audit(tx, { ...doneBy(principal, id), action: "ASSIGNMENT_DELETED", detail });
    await publish(app, tx, assignment, [{ type: "ASSIGNMENT_DELETED" }]);
  });
}

export async function previewDeletion(
  app: Needs<"now">,
  db: Transaction,
  principal: Principal,
  assignment: Assignment,
): Promise<Deletion> {
  const submissions = await db.submission.count({ where: { assignmentId: assignment.id } });
  const refusal = await whyNoTrial(db, assignment);
  if (refusal || submissions === 0 || (await owns(app, db, principal, assignment)))
    return { submissions, refusal };
  return {
    submissions,
    refusal:
      "This assignment has submissions, so only the person or key that made it can delete it.",
  };
}

/** A trial belongs to no course, or has only test students' work. A draft is work too. */
async function whyNoTrial(db: Transaction, { id: assignmentId, courseId, sheet }: Assignment) {
  if (courseId === null) return null;
  const real = { enrolments: { none: { courseId, preview: true } } };
  // Work from the LMS's own activity or from a file is a copy, and the grades that were sent stay there.
  const isCopy = sheet !== null || (await db.activity.count({ where: { assignmentId } })) > 0;
  if (!isCopy && (await db.submission.count({ where: { assignmentId, student: real } })) > 0)
    return "This assignment has submissions from a course's students, so it cannot be deleted.";
  const typed = { person: real, text: { not: "" } };
  const drafts =
    (await db.draft.count({ where: { ...typed, question: { assignmentId } } })) +
    (await db.textSetAside.count({ where: { ...typed, assignmentId } }));
  return drafts > 0
    ? "Students have begun to answer this assignment, so it cannot be deleted. Their drafts would be lost."
    : null;
}

async function owns(
  app: Needs<"now">,
  db: Transaction,
  principal: Principal,
  { courseId, createdBy }: Assignment,
): Promise<boolean> {
  if (createdBy === principal.id) return true;
  if (courseId !== null || principal.session) return false;
  // A key that has been replaced must not leave its assignments for ever.
  return (await db.apiKey.count({ where: { id: createdBy, ...liveKeys(app.now()) } })) === 0;
}
