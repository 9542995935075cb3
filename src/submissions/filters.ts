import { dueDateFor } from "../questions/due-date.js";
import { studentsOf } from "../questions/extensions.js";
import type {
  Assignment,
  DeliveryState,
  Prisma,
  SubmissionState,
} from "../runtime/db/generated/client.js";
import { containing } from "../runtime/db/search.js";
import type { Needs } from "../runtime/runtime.js";

export interface SubmissionFilter {
  search?: string | null;
  states?: SubmissionState[] | null;
  deliveryStates?: DeliveryState[] | null;
  studentId?: string | null;
  appealed?: boolean | null;
  flagged?: boolean | null;
  late?: boolean | null;
}

function named(search: string): Prisma.PersonWhereInput {
  return { OR: [{ name: containing(search) }, { externalId: search }] };
}

/** Rows that meet `condition`, or those that do not, or with no wish either way, all. */
function whether<Where extends object>(wanted: boolean | null | undefined, condition: Where) {
  if (wanted == null) return {};
  return wanted ? condition : { NOT: condition };
}

export async function submissionsMatching(
  app: Needs<"db">,
  assignment: Assignment,
  { search, states, deliveryStates, studentId, appealed, flagged, late }: SubmissionFilter,
): Promise<Prisma.SubmissionWhereInput> {
  // Saying this again in each subquery keeps the planner from reading other assignments' rows.
  const own = { submission: { assignmentId: assignment.id } };
  const anAnswer = (where: Prisma.AnswerWhereInput) => ({
    answers: { some: { ...own, ...where } },
  });
  return {
    assignmentId: assignment.id,
    studentId: studentId ?? undefined,
    state: states ? { in: states } : undefined,
    deliveries: deliveryStates ? { some: { ...own, state: { in: deliveryStates } } } : undefined,
    AND: [
      search ? { OR: [{ student: named(search) }, anAnswer({ text: containing(search) })] } : {},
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
  assignment: Assignment,
  { search, submitted }: { search?: string | null; submitted?: boolean | null },
): Prisma.PersonWhereInput {
  return {
    AND: [
      studentsOf(assignment),
      search ? named(search) : {},
      whether(submitted, { submissions: { some: { assignmentId: assignment.id } } }),
    ],
  };
}
