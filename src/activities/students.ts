// Who the API's users are here. They are joined by ids that the LMS gives, and never by a name.
import type { Student } from "../../lti/coursework/coursework.js";
import { setGroups } from "../courses/groups.js";
import { refreshRoster } from "../courses/roster.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

/** Moodle's LTI subject is its user id. Canvas's is not, and its launches and rosters give both. */
async function idFieldIn(app: Needs<"db">, courseId: string) {
  const where = { tenant: { courses: { some: { id: courseId } } }, dialect: "moodle" } as const;
  return (await app.db.platform.count({ where })) > 0 ? "externalId" : "lmsUserId";
}

/** Our id for each of the course's members among these. */
export async function peopleByApiId(
  app: Needs<"db">,
  courseId: string,
  apiIds: string[],
): Promise<Map<string, string>> {
  const field = await idFieldIn(app, courseId);
  const people = await app.db.person.findMany({
    where: { [field]: { in: apiIds }, enrolments: { some: { courseId } } },
  });
  return new Map(people.map((person) => [person[field] ?? "", person.id]));
}

/** Stores the class with its groups and extensions. Names come only from LTI, where the LMS's privacy settings hold. */
export async function storeStudents(
  app: Needs<"db" | "jobs" | "lms" | "now">,
  { id: assignmentId, tenantId }: Assignment,
  courseId: string,
  students: Student[],
): Promise<Map<string, string>> {
  const apiIds = students.map(({ id }) => id);
  let people = await peopleByApiId(app, courseId, apiIds);
  // Someone has no name if the roster could not be read when they first came.
  const nameless = await app.db.person.count({
    where: { id: { in: [...people.values()] }, name: null },
  });
  if (nameless > 0 || apiIds.some((id) => !people.has(id))) {
    await refreshRoster(app, courseId).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
    });
    if ((await idFieldIn(app, courseId)) === "externalId")
      await enrol(app, tenantId, courseId, apiIds);
    people = await peopleByApiId(app, courseId, apiIds);
  }
  const known = students.flatMap(({ id, ...told }) => {
    const personId = people.get(id);
    return personId ? { personId, ...told } : [];
  });
  await app.db.$transaction(async (tx) => {
    await setGroups(tx, courseId, known);
    // An LMS that tells of groups here tells of extensions too. Canvas gives a date with each piece of work.
    const usual = known.filter(({ groups, dueAt }) => groups && !dueAt).map((one) => one.personId);
    await tx.extension.updateMany({
      where: { assignmentId, personId: { in: usual }, lmsDueAt: { not: null } },
      data: { lmsDueAt: null },
    });
    for (const { personId, dueAt: lmsDueAt } of known.filter(({ dueAt }) => dueAt)) {
      const key = { assignmentId, personId };
      const where = { assignmentId_personId: key };
      await tx.extension.upsert({ where, create: { ...key, lmsDueAt }, update: { lmsDueAt } });
    }
  });
  return people;
}

async function enrol(app: Needs<"db">, tenantId: string, courseId: string, subjects: string[]) {
  const data = subjects.map((externalId) => ({ tenantId, externalId }));
  await app.db.person.createMany({ data, skipDuplicates: true });
  const people = await app.db.person.findMany({
    where: { tenantId, externalId: { in: subjects } },
  });
  await app.db.enrolment.createMany({
    data: people.map(({ id }) => ({ courseId, personId: id, role: "LEARNER" as const })),
    skipDuplicates: true,
  });
}
