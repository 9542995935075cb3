import { hidesNames } from "../access/anonymity.js";
import type { Principal } from "../access/principal.js";
import { inAnyOf, studentsInReach, submissionsWithin } from "../access/reach.js";
import { dueDateFor } from "../questions/due-date.js";
import { IN_FORCE, studentsOf } from "../questions/extensions.js";
import type {
  Assignment,
  DeliveryState,
  Prisma,
  SubmissionState,
} from "../runtime/db/generated/client.js";
import { containing } from "../runtime/db/search.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { draftsOf } from "./unposted.js";
import { checkMayListByGroup, named, writersCalled, writerWithId } from "./writers.js";

export interface SubmissionFilter {
  search?: string | null;
  states?: SubmissionState[] | null;
  deliveryStates?: DeliveryState[] | null;
  studentId?: string | null;
  groupId?: string | null;
  draft?: boolean | null;
  includeAbsences?: boolean | null;
  appealed?: boolean | null;
  flagged?: boolean | null;
  late?: boolean | null;
}

/** Rows that meet `condition`, or those that do not, or with no wish either way, all. */
function whether<Where extends object>(wanted: boolean | null | undefined, condition: Where) {
  if (wanted == null) return {};
  return wanted ? condition : { NOT: condition };
}

export async function submissionsMatching(
  app: Needs<"db" | "settings">,
  principal: Principal,
  assignment: Assignment,
  filter: SubmissionFilter,
): Promise<Prisma.SubmissionWhereInput> {
  const { search, states, deliveryStates, studentId, groupId, appealed, flagged, late } = filter;
  if (groupId != null) checkMayListByGroup(principal, assignment);
  // The gradebook may yet refuse to give up a zero that was taken back.
  const absences = deliveryStates ? {} : IN_FORCE;
  // Saying this again in each subquery keeps the planner from reading other assignments' rows.
  const own = { submission: { assignmentId: assignment.id } };
  const anAnswer = (where: Prisma.AnswerWhereInput) => ({
    answers: { some: { ...own, ...where } },
  });
  return {
    assignmentId: assignment.id,
    state: states ? { in: states } : undefined,
    deliveries: deliveryStates ? { some: { ...own, state: { in: deliveryStates } } } : undefined,
    AND: [
      submissionsWithin(principal),
      filter.includeAbsences && late == null ? absences : { absence: null },
      studentId == null ? {} : await writerWithId(app, principal, assignment, studentId),
      groupId == null ? {} : { student: inAnyOf([groupId]) },
      search
        ? {
            OR: [
              await writersCalled(app, principal, assignment, search),
              anAnswer({ text: containing(search) }),
            ],
          }
        : {},
      whether(filter.draft, draftsOf(assignment)),
      whether(appealed, { appeals: { some: { resolvedAt: null } } }),
      whether(
        flagged,
        anAnswer({
          OR: [{ prediction: { flags: { isEmpty: false } } }, { concern: { isNot: null } }],
        }),
      ),
      late == null ? {} : whether(late, await lateWork(app, assignment)),
    ],
  };
}

/** Work handed in after its student's own due date. Most students share one of a few dates. */
async function lateWork(
  app: Needs<"db">,
  assignment: Assignment,
): Promise<Prisma.SubmissionWhereInput> {
  const assignmentId = assignment.id;
  const after = (dueAt: Date | null) => ({ submittedAt: dueAt ? { gt: dueAt } : { in: [] } });
  const dates = await app.db.extension.groupBy({
    by: ["dueAt", "lmsDueAt", "lmsNoDueDate"],
    where: { assignmentId },
  });
  const withOwnTerms = dates.map((terms) => ({
    student: { extensions: { some: { assignmentId, ...terms } } },
    ...after(dueDateFor(assignment, terms)),
  }));
  const others = {
    student: { extensions: { none: { assignmentId } } },
    ...after(assignment.dueAt),
  };
  return { OR: [others, ...withOwnTerms] };
}

export function studentsMatching(
  principal: Principal,
  assignment: Assignment,
  {
    search,
    submitted,
    groupId,
  }: Pick<SubmissionFilter, "search" | "groupId"> & { submitted?: boolean | null },
): Prisma.PersonWhereInput {
  if (hidesNames(principal, assignment) && !principal.permissions.has("MANAGE")) {
    throw new AppError(
      "FORBIDDEN",
      "Marking is anonymous, so only an instructor sees the class list.",
    );
  }
  return {
    AND: [
      studentsOf(assignment),
      studentsInReach(principal),
      groupId == null ? {} : inAnyOf([groupId]),
      search ? named(search) : {},
      whether(submitted, { submissions: { some: { assignmentId: assignment.id, absence: null } } }),
    ],
  };
}
