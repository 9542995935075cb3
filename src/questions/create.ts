import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { coursesInReach, found } from "../access/reach.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { withLmsDueDate } from "./due-date.js";
import { type QuestionEdit, setQuestions } from "./set-questions.js";
import { type SettingsChanges, settingsColumns } from "./settings-input.js";

export interface NewAssignment extends SettingsChanges {
  courseId?: string | null;
  questions: QuestionEdit[];
}

/** In a launch from a link that has no assignment yet, the new one takes that link. */
export async function createAssignment(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  input: NewAssignment,
): Promise<Assignment> {
  const unused = { assignmentId: null, kind: "LINK" as const };
  const link = { id: principal.session?.placementId ?? { in: [] }, ...unused };
  const settings = settingsColumns(await withLmsDueDate(app.db, link, input));
  if (input.courseId != null) {
    const where = { AND: [{ id: input.courseId }, coursesInReach(principal)] };
    await found("course", app.db.course.findFirst({ where }));
  }
  return app.db.$transaction(async (tx) => {
    const assignment = await tx.assignment.create({
      data: {
        ...settings,
        tenantId: principal.tenantId,
        courseId: input.courseId ?? principal.courseId,
        createdBy: principal.id,
      },
    });
    await setQuestions(app, tx, principal, assignment, input.questions);
    if (principal.session?.placementId) {
      await tx.placement.updateMany({
        where: link,
        data: { assignmentId: assignment.id, awaitsCopy: false },
      });
    }
    await audit(tx, { ...doneBy(principal, assignment.id), action: "ASSIGNMENT_CREATED" });
    return assignment;
  });
}
