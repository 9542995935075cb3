// Who marks in a course. Moodle launches a non-editing teacher as an instructor, so an instructor
// says who is an assistant.
import { audit } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { coursesInReach, found } from "../access/reach.js";
import { limitsOf, roleInCourse } from "../access/staff-role.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Enrolment, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { checkedGroupIds } from "./groups.js";

export interface StaffMember extends Enrolment {
  isAssistant: boolean;
  limits: string[][];
}

/** Until a non-editing teacher's first launch, Moodle's roster is all that we have, and it says learner. */
const ON_THE_STAFF = {
  active: true,
  OR: [{ role: { in: ["INSTRUCTOR", "ASSISTANT"] } }, { namedAssistant: true }],
} satisfies Prisma.EnrolmentWhereInput;

async function asStaff(db: Transaction, enrolment: Enrolment): Promise<StaffMember> {
  const isAssistant = enrolment.role === "ASSISTANT" || enrolment.namedAssistant;
  return { ...enrolment, isAssistant, limits: isAssistant ? await limitsOf(db, enrolment) : [] };
}

export async function staffOf(db: Transaction, courseId: string | null): Promise<StaffMember[]> {
  if (courseId === null) return [];
  const enrolments = await db.enrolment.findMany({
    where: { courseId, ...ON_THE_STAFF },
    orderBy: [{ person: { name: "asc" } }, { personId: "asc" }],
  });
  const staff = [];
  for (const enrolment of enrolments) staff.push(await asStaff(db, enrolment));
  return staff;
}

/** Whether the LMS launches them as an instructor, and yet does not let them edit the course. */
export function cannotEditCourse({ role, listedRole }: Enrolment): boolean {
  return role === "INSTRUCTOR" && listedRole === "LEARNER";
}

export interface StaffChange {
  courseId: string;
  personId: string;
  assistant?: boolean | null;
  limitedTo?: string[] | null;
}

/** Changes to one course's staff take turns, so two instructors cannot make assistants of each other. */
export async function updateStaffMember(
  app: Needs<"db">,
  principal: Principal,
  { courseId, personId, assistant, limitedTo: groupIds }: StaffChange,
): Promise<StaffMember> {
  const course = { AND: [{ id: courseId }, coursesInReach(principal)] };
  await found("course", app.db.course.findFirst({ where: course }));
  return app.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('comarker.staff'), hashtext(${courseId}))`;
    const enrolmentOf = (id: string) =>
      tx.enrolment.findFirst({ where: { courseId, personId: id } });
    const member = await found("person in this course", enrolmentOf(personId));
    checkMayChange(await enrolmentOf(principal.id), member);
    if (assistant === false && member.role === "ASSISTANT") {
      throw new AppError("CONFLICT", "The LMS makes them an assistant. Change their role there.");
    }
    const namedAssistant = member.role !== "ASSISTANT" && (assistant ?? member.namedAssistant);
    if (namedAssistant && !member.namedAssistant) await checkMayBeNamed(tx, member);
    const isAssistant = namedAssistant || member.role === "ASSISTANT";
    if (groupIds?.length && !isAssistant) {
      throw new AppError(
        "INVALID_INPUT",
        "Only an assistant can be limited to sections or groups.",
      );
    }
    const limitedTo = isAssistant
      ? await checkedGroupIds(tx, courseId, groupIds ?? member.limitedTo)
      : [];
    await audit(tx, {
      ...{ tenantId: principal.tenantId, actor: principal.id },
      ...{ action: "STAFF_CHANGED", subjectId: personId },
      detail: { courseId, assistant: isAssistant, limitedTo },
    });
    const changed = await tx.enrolment.update({
      where: { courseId_personId: { courseId, personId } },
      data: { namedAssistant, limitedTo },
    });
    return asStaff(tx, changed);
  });
}

/** `caller` is null for a key. */
function checkMayChange(caller: Enrolment | null, member: Enrolment): void {
  if (!caller) return;
  if (roleInCourse("INSTRUCTOR", caller) !== "INSTRUCTOR") {
    throw new AppError("FORBIDDEN", "Another instructor has just made you an assistant.");
  }
  if (caller.personId === member.personId) {
    throw new AppError("CONFLICT", "You cannot change your own role. Ask another instructor.");
  }
  if (caller.listedRole !== "INSTRUCTOR" && member.listedRole === "INSTRUCTOR") {
    throw new AppError(
      "FORBIDDEN",
      "The LMS's class list shows that they can edit this course, and not that you can. If you can, read the class list again.",
    );
  }
}

async function checkMayBeNamed(tx: Transaction, { courseId, personId, role }: Enrolment) {
  if (role === "INSTRUCTOR") {
    const others = await tx.enrolment.count({
      where: { courseId, personId: { not: personId }, role, active: true, namedAssistant: false },
    });
    if (others > 0) return;
    throw new AppError("CONFLICT", "They are the course's only instructor, and it needs one.");
  }
  const student = { enrolments: { some: { courseId, preview: false } } };
  const work = { studentId: personId, student, assignment: { courseId }, absence: null };
  if ((await tx.submission.count({ where: work })) === 0) return;
  throw new AppError("CONFLICT", "They have handed work in as a student of this course.");
}
