// A preview runs the student's own query with the student's own rights. Only what it loads differs.
import { anonymousFileName, hidesNames, standInFor } from "../access/anonymity.js";
import { ROLE_PERMISSIONS } from "../access/permissions.js";
import type { Principal } from "../access/principal.js";
import { countedAttempt, FOR_COUNTING } from "../grading/counted-attempt.js";
import { heldGrades } from "../grading/posting/held-grades.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import type { Context } from "./context.js";
import { createLoaders, type Loaders, pair } from "./loaders.js";

/** With `posted`, what is held back now is shown as it will be. */
export async function contextOfStudent(
  context: Context,
  assignment: Assignment,
  { studentId, posted }: { studentId: string; posted: boolean },
): Promise<Context> {
  const { app } = context;
  const principal = asStudent(assignment, studentId, app.now());
  const own = createLoaders(app, principal);
  const load: Loaders = {
    ...own,
    // What a student has not handed in is theirs alone.
    draft: () => Promise.resolve(null),
    textsSetAside: () => Promise.resolve([]),
    ...(posted && (await oncePosted(context, own, assignment, studentId))),
    ...(hidesNames(context.principal, assignment) && {
      person: async () => {
        const attempts = await own.attempts(pair(assignment.id, studentId));
        const absent = { assignmentId: assignment.id, studentId, absence: "ZERO" } as const;
        return standInFor(app, attempts[0] ?? absent);
      },
      upload: async (id) => {
        const upload = await own.upload(id);
        return { ...upload, name: anonymousFileName(upload.name) };
      },
    }),
  };
  return { ...context, principal, load };
}

function asStudent({ tenantId, courseId }: Assignment, personId: string, now: Date): Principal {
  return {
    ...{ id: personId, tenantId, courseId, limits: [] },
    permissions: new Set(ROLE_PERMISSIONS.LEARNER),
    session: {
      ...{ id: "", tokenHash: "", personId, courseId: courseId ?? "", role: "LEARNER" },
      ...{ placementId: null, deepLinking: null, submissionId: null, locale: null },
      ...{ lacksGroups: false, startedAt: now, expiresAt: now },
      ...{ openedAssignmentId: null, isLimited: false, studentIds: [] },
    },
  };
}

async function oncePosted(
  { app }: Context,
  load: Loaders,
  assignment: Assignment,
  studentId: string,
): Promise<Partial<Loaders>> {
  const stored = await app.db.submission.findMany({
    where: { assignmentId: assignment.id, studentId },
    orderBy: { attempt: "asc" },
    include: FOR_COUNTING,
  });
  const grades = await heldGrades(
    app,
    stored.map(({ id }) => id),
  );
  const graded = stored.map((submission) => {
    const grade = grades.find(({ submissionId }) => submissionId === submission.id);
    if (!grade) return submission;
    return { ...submission, state: "GRADED" as const, grade, gradeId: grade.id };
  });
  const counted = countedAttempt(assignment.countedAttempt, graded);
  const all = graded.map((each) => ({
    ...each,
    countedGradeId: each === counted ? each.gradeId : null,
  }));
  return {
    assignment: async (id) => ({ ...(await load.assignment(id)), holdUntilDue: "NOTHING" }),
    attempts: () => Promise.resolve(all.filter(({ absence }) => absence === null)),
    absence: () => Promise.resolve(all.find(({ absence }) => absence !== null) ?? null),
    submission: async (id) => all.find((each) => each.id === id) ?? load.submission(id),
    grade: async (id) => grades.find((grade) => grade.id === id) ?? load.grade(id),
  };
}
