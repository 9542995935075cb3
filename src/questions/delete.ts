import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { publish } from "../events/publish.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

/**
 * Work goes with it only if it was a trial, the caller owns it, and `confirmed` is the number of its
 * submissions. So work that arrived after the caller looked is never deleted unawares.
 */
export async function deleteAssignment(
  app: Needs<"db" | "jobs">,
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
    const submissions = await tx.submission.count({ where: { assignmentId: id } });
    if (submissions > 0) {
      await checkOwnTrial(tx, principal, assignment);
      if (confirmed !== submissions) {
        throw new AppError(
          "CONFLICT",
          `This assignment has submissions, so nothing was deleted. To delete them and their grades for good, pass \`withSubmissions: ${submissions}\`.`,
        );
      }
    }
    if ((await tx.assignment.deleteMany({ where: { id } })).count === 0) return;
    const detail = { courseId, submissions };
    await audit(tx, { ...doneBy(principal, id), action: "ASSIGNMENT_DELETED", detail });
    await publish(app, tx, assignment, [{ type: "ASSIGNMENT_DELETED" }]);
  });
}

/** A trial belongs to no course, or has only test students' work. */
async function checkOwnTrial(
  tx: Transaction,
  principal: Principal,
  { id: assignmentId, courseId, createdBy }: Assignment,
): Promise<void> {
  const refusal = (reason: string) =>
    new AppError("CONFLICT", `This assignment has submissions, ${reason}`);
  if (courseId !== null) {
    const student = { enrolments: { none: { courseId, preview: true } } };
    if ((await tx.submission.count({ where: { assignmentId, student } })) > 0)
      throw refusal("from a course's students, so it cannot be deleted.");
  }
  // A key that has been replaced must not leave its assignments for ever.
  const successor = courseId === null && principal.session === null;
  const hasMaker = () => tx.apiKey.count({ where: { id: createdBy, revokedAt: null } });
  if (createdBy !== principal.id && !(successor && (await hasMaker()) === 0))
    throw refusal("so only the person or key that made it can delete it.");
}
