import { hidesNames } from "../access/anonymity.js";
import type { Principal } from "../access/principal.js";
import { found, studentsInReach } from "../access/reach.js";
import { gradesInSight } from "../access/sight.js";
import { IN_FORCE, studentsOf } from "../questions/extensions.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

export interface WhosePage {
  studentId?: string | null;
  submissionId?: string | null;
}

/** The id of the student whose page the caller asks for, if they may see all that is on it. */
export async function studentToPreview(
  app: Needs<"db">,
  principal: Principal,
  assignment: Assignment,
  { studentId, submissionId }: WhosePage,
): Promise<string> {
  const assignmentId = assignment.id;
  const named =
    submissionId != null
      ? { submissions: { some: { id: submissionId, assignmentId, ...IN_FORCE } } }
      : studentId != null && { id: studentId };
  if (!named || (studentId != null && submissionId != null)) {
    throw new AppError("INVALID_INPUT", "Give either `studentId` or `submissionId`.");
  }
  const where = { AND: [named, studentsOf(assignment), studentsInReach(principal)] };
  const { id } = await found("student", app.db.person.findFirst({ where }));
  const work = { assignmentId, studentId: id, absence: null };
  const attempts = await app.db.submission.count({ where: work });
  const mayName = attempts === 0 && principal.permissions.has("MANAGE");
  if (studentId != null && !mayName && hidesNames(principal, assignment)) {
    throw new AppError("FORBIDDEN", "Marking is anonymous. Open the page from a submission.");
  }
  const inSight = { ...work, ...gradesInSight(principal) };
  if ((await app.db.submission.count({ where: inSight })) >= attempts) return id;
  throw new AppError("FORBIDDEN", "This work awaits a blind second mark, so its grade is hidden.");
}
