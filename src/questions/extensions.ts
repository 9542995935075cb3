import { z } from "zod";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found } from "../access/reach.js";
import type { Assignment, Extension, Person, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import type { Needs } from "../runtime/runtime.js";
import { dueDateFor, isSameMinute } from "./due-date.js";

const terms = z.object({
  dueAt: z.date().nullable().default(null),
  extraAttempts: z.int().min(0).max(1_000),
});

/** Attempts, and zeros and excusals that have not been taken back. */
export const IN_FORCE = {
  NOT: { attempt: 0, state: "WITHDRAWN" },
} satisfies Prisma.SubmissionWhereInput;

/** Moodle's roster lists a non-editing teacher as a learner, until an instructor says otherwise. */
export function learnersOf(courseId: string): Prisma.PersonWhereInput {
  const learns = { role: "LEARNER", active: true, preview: false, namedAssistant: false } as const;
  return { enrolments: { some: { courseId, ...learns } } };
}

/** The course's active learners, and anyone else who has submitted. */
export function studentsOf({ id, courseId, tenantId, sheet }: Assignment): Prisma.PersonWhereInput {
  const submitted = { submissions: { some: { assignmentId: id, ...IN_FORCE } } };
  // Nothing joins the rows of an uploaded sheet to the course's people.
  if (courseId === null || sheet !== null) return { tenantId, ...submitted };
  return { tenantId, OR: [learnersOf(courseId), submitted] };
}

/** A date that was granted before may stay, so that the attempts beside it can still be changed. */
function checkAddsTime(assignment: Assignment, earlier: Extension | null, dueAt: Date): void {
  if (isSameMinute(dueAt, earlier?.dueAt ?? null)) return;
  const usual = dueDateFor(assignment, earlier && { ...earlier, dueAt: null });
  const deadline = usual ?? earlier?.lmsClosesAt;
  if (deadline && dueAt > deadline) return;
  throw new AppError(
    "INVALID_INPUT",
    deadline
      ? `“Their due date” must be later than this student's usual one, ${deadline.toUTCString()}.`
      : "This student has no due date to extend. Leave “Their due date” empty.",
  );
}

/** Replaces the student's earlier extension, if any. */
export async function grantExtension(
  app: Needs<"db">,
  principal: Principal,
  assignment: Assignment,
  input: { studentId: string; dueAt?: Date | null; extraAttempts: number },
): Promise<Person> {
  const granted = parseInput(terms, input);
  const where = { AND: [{ id: input.studentId }, studentsOf(assignment)] };
  const student = await found("student", app.db.person.findFirst({ where }));
  const key = { assignmentId: assignment.id, personId: student.id };
  await app.db.$transaction(async (tx) => {
    const earlier = await tx.extension.findUnique({ where: { assignmentId_personId: key } });
    if (granted.dueAt) checkAddsTime(assignment, earlier, granted.dueAt);
    await tx.extension.upsert({
      where: { assignmentId_personId: key },
      create: { ...key, ...granted },
      update: granted,
    });
    await audit(tx, {
      ...doneBy(principal, assignment.id),
      action: "EXTENSION_GRANTED",
      subjectId: student.id,
      detail: granted,
    });
  });
  return student;
}
