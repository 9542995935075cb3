// Which rows a caller can name. Every lookup by a caller's id goes through these filters, and what
// is out of reach is reported exactly as what does not exist.
import { Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Principal } from "./principal.js";

const NOTHING = { id: { in: [] } };

export function coursesInReach({ tenantId, courseId }: Principal): Prisma.CourseWhereInput {
  return courseId === null ? { tenantId } : { tenantId, id: courseId };
}

/** Staff reach their course's assignments; a student reaches only the one that was launched. */
export function assignmentsInReach(principal: Principal): Prisma.AssignmentWhereInput {
  const { tenantId, courseId, session, permissions } = principal;
  if (session && !permissions.has("READ_KEY")) {
    return session.placementId ? { tenantId, placement: { id: session.placementId } } : NOTHING;
  }
  if (courseId === null) return { tenantId };
  return { tenantId, courseId, ...withoutUnopened(principal) };
}

/** The LMS decides who may mark its own activities, and is asked when one is opened. */
export function withoutUnopened({
  session,
}: Pick<Principal, "session">): Prisma.AssignmentWhereInput {
  return session ? { OR: [{ activity: null }, { id: session.openedAssignmentId ?? "" }] } : {};
}

export function inAnyOf(groupIds: string[]): Prisma.PersonWhereInput {
  return { groups: { some: { groupId: { in: groupIds } } } };
}

/** The students that an assistant's limits leave. It is a condition to add to a course's or an assignment's. */
export function studentsInReach({ limits }: Pick<Principal, "limits">): Prisma.PersonWhereInput {
  const takesIn = (ids: string[]) => ({ OR: [inAnyOf(ids), { id: { in: ids } }] });
  return limits.length > 0 ? { AND: limits.map(takesIn) } : {};
}

/** The same for raw SQL. `column` holds a student's id. */
export function reachesStudent({ limits }: Pick<Principal, "limits">, column: Prisma.Sql) {
  const conditions = limits.map(
    (groupIds) =>
      Prisma.sql`(${column} = ANY(${groupIds}) OR ${column} IN (SELECT "personId" FROM "GroupMember" WHERE "groupId" = ANY(${groupIds})))`,
  );
  return Prisma.join([Prisma.sql`true`, ...conditions], " AND ");
}

/** For the submissions of an assignment that is already reached. With no limits, it adds no join. */
export function submissionsWithin(who: Pick<Principal, "limits">): Prisma.SubmissionWhereInput {
  return who.limits.length > 0 ? { student: studentsInReach(who) } : {};
}

/** The same for the answers to a question. */
export function answersWithin(who: Pick<Principal, "limits">): Prisma.AnswerWhereInput {
  return who.limits.length > 0 ? { submission: submissionsWithin(who) } : {};
}

export function answersInReach(principal: Principal): Prisma.AnswerWhereInput {
  return { submission: submissionsInReach(principal) };
}

export function submissionsInReach(principal: Principal): Prisma.SubmissionWhereInput {
  const assignment = assignmentsInReach(principal);
  if (principal.permissions.has("READ_WORK"))
    return { assignment, ...submissionsWithin(principal) };
  return principal.session ? { assignment, studentId: principal.id } : NOTHING;
}

/** The questions in reach, and those that the same person wrote in other courses of the tenant. */
export function questionsToReuse(principal: Principal): Prisma.QuestionWhereInput {
  // A copy keeps its author's id, also in a course that the author has no part in.
  const teaches: Prisma.EnrolmentWhereInput = {
    personId: principal.id,
    OR: [{ role: { in: ["INSTRUCTOR", "ADMINISTRATOR"] } }, { preview: true }],
  };
  const own = {
    tenantId: principal.tenantId,
    createdBy: principal.id,
    course: { enrolments: { some: teaches } },
  };
  return { assignment: { OR: [assignmentsInReach(principal), own] } };
}

export async function found<T>(what: string, lookup: Promise<T | null>): Promise<T> {
  const row = await lookup;
  if (row === null) throw new AppError("NOT_FOUND", `There is no such ${what}. Check its id.`);
  return row;
}
