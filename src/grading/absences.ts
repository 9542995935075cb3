// A zero or an excusal is a submission with no answers, as attempt 0. So a zero is held, posted,
// regraded and delivered as any grade is. It is in force only while its student has handed in nothing.
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { studentsOf } from "../questions/extensions.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Absence, Assignment, Submission } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { settleSubmissions } from "./settle.js";

/** All or none. A null `absence` takes back whichever they have. */
export async function setAbsences(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  assignment: Assignment,
  { studentIds: given, absence }: { studentIds: string[]; absence: Absence | null },
): Promise<string[]> {
  checkLimit("pageSize", given.length, "students");
  const studentIds = [...new Set(given)];
  const assignmentId = assignment.id;
  const people = { AND: [{ id: { in: studentIds } }, studentsOf(assignment)] };
  if ((await app.db.person.count({ where: people })) < studentIds.length) {
    throw new AppError("NOT_FOUND", "There is no such student. Check their id.");
  }
  await app.db.$transaction(async (tx) => {
    await lockStudents(tx, studentIds);
    const theirs = { assignmentId, studentId: { in: studentIds } };
    const earlier = await tx.submission.findMany({ where: theirs });
    if (absence === null) return liftAbsences(app, tx, assignment, earlier, principal.id);
    if (earlier.some((submission) => submission.absence === null)) {
      const who = studentIds.length > 1 ? "One of these students" : "This student";
      throw new AppError("CONFLICT", `${who} has handed work in, so nothing was changed.`);
    }
    const fresh = { absence, state: "WAITING", posted: null, submittedAt: app.now() } as const;
    const created = await tx.submission.createManyAndReturn({
      data: studentIds.map((studentId) => ({ assignmentId, studentId, attempt: 0, ...fresh })),
      skipDuplicates: true,
    });
    const changed = earlier.filter(
      (each) => each.absence !== absence || each.state === "WITHDRAWN",
    );
    await tx.submission.updateMany({
      where: { id: { in: changed.map(({ id }) => id) } },
      data: fresh,
    });
    const ids = [...created, ...changed].map(({ id }) => id);
    const action = absence === "ZERO" ? "ZERO_GIVEN" : "STUDENT_EXCUSED";
    const who = doneBy(principal, assignmentId);
    await audit(tx, ...ids.map((subjectId) => ({ ...who, action, subjectId })));
    await settleSubmissions(app, tx, ids, { actor: principal.id });
  });
  return studentIds;
}

/** Ends any zero or excusal among `submissions`. The row stays, since the gradebook has yet to be told. */
export async function liftAbsences(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  { id: assignmentId, tenantId }: Assignment,
  submissions: Submission[],
  actor: string | null,
): Promise<void> {
  const ids = submissions.flatMap(({ id, absence, state }) =>
    absence !== null && state !== "WITHDRAWN" ? id : [],
  );
  if (ids.length === 0) return;
  await tx.submission.updateMany({ where: { id: { in: ids } }, data: { state: "WITHDRAWN" } });
  const entry = { tenantId, assignmentId, actor, action: "ABSENCE_LIFTED" };
  await audit(tx, ...ids.map((subjectId) => ({ ...entry, subjectId })));
  await settleSubmissions(app, tx, ids, { actor });
}
