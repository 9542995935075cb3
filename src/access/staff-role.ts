// What a launch's role comes to, once the course's instructors have had their say.
import type { Transaction } from "../runtime/db/database.js";
import type { Enrolment, Role } from "../runtime/db/generated/client.js";

/** Naming only ever takes rights away: it makes no assistant of someone whom the LMS calls a student. */
export function roleInCourse(launched: Role, enrolment: Pick<Enrolment, "namedAssistant"> | null) {
  return launched === "INSTRUCTOR" && enrolment?.namedAssistant ? "ASSISTANT" : launched;
}

/**
 * Lists of group ids. An assistant reaches a student who is in a group of every list: the LMS's
 * limit and the instructor's both hold. One whom the LMS limits, and puts in no section, reaches nobody.
 */
export async function limitsOf(db: Transaction, enrolment: Enrolment): Promise<string[][]> {
  const { limitedByLms, limitedTo } = enrolment;
  const byInstructor = limitedTo.length > 0 ? [limitedTo] : [];
  return limitedByLms ? [await ownSections(db, enrolment), ...byInstructor] : byInstructor;
}

export async function ownSections(db: Transaction, { courseId, personId }: Enrolment) {
  const sections = await db.group.findMany({
    where: { courseId, kind: "SECTION", members: { some: { personId } } },
    orderBy: { id: "asc" },
    select: { id: true },
  });
  return sections.map(({ id }) => id);
}
