import type { Launch } from "../../lti/launch.js";
import { isTestUser } from "../../lti/roles.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Role } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { setGroups } from "./groups.js";

const ROSTER_FRESH_MS = 10 * 60 * 1000;

/** One person in one course, as a launch names them. */
export interface Visitor {
  tenantId: string;
  courseId: string;
  personId: string;
  role: Role;
}

export function teaches(role: Role | undefined): boolean {
  return role === "INSTRUCTOR" || role === "ASSISTANT";
}

/** Stores what a launch says of its person and course. */
export async function enrol(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  tenantId: string,
  { user, course, otherIds, belonging }: Launch,
  role: Role,
): Promise<Visitor> {
  const courseId = await recordCourse(app, tx, tenantId, course, role);
  const { id: personId } = await tx.person.upsert({
    where: { tenantId_externalId: { tenantId, externalId: user.id } },
    create: { tenantId, externalId: user.id, name: user.name, ...otherIds },
    update: { name: user.name, ...otherIds },
  });
  const where = { courseId_personId: { courseId, personId } };
  const earlier = await tx.enrolment.findUnique({ where });
  // Moodle's "Switch role to" looks just like a student's launch. The roster corrects a wrong guess.
  const wasStaff = teaches(earlier?.role) || earlier?.role === "ADMINISTRATOR";
  const switchedRole = role === "LEARNER" && (wasStaff || earlier?.preview === true);
  const standing = { role, active: true, preview: isTestUser(user.roles) || switchedRole };
  await tx.enrolment.upsert({
    where,
    create: { courseId, personId, ...standing },
    update: standing,
  });
  await setGroups(tx, courseId, [{ personId, ...belonging }]);
  if (earlier?.active === false) {
    await reviveDeliveries(app, tx, { tenantId, studentId: personId, placement: { courseId } }, [
      "NOT_ENROLLED",
    ]);
  }
  return { tenantId, courseId, personId, role };
}

/** Writes only what has changed, since a whole class launching at once would queue for the row. */
async function recordCourse(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  tenantId: string,
  { id: externalId, title = "Untitled course", rosterUrl }: Launch["course"],
  role: Role,
): Promise<string> {
  const where = { tenantId_externalId: { tenantId, externalId } };
  const stored = await tx.course.findUnique({ where, include: { services: true } });
  const { id: courseId } =
    stored?.title === title
      ? stored
      : await tx.course.upsert({
          where,
          create: { tenantId, externalId, title },
          update: { title },
        });
  // Moodle leaves the roster out of a deep linking request, so its absence says nothing.
  if (rosterUrl === undefined) return courseId;
  if (rosterUrl !== stored?.services?.rosterUrl) {
    await tx.courseServices.upsert({
      where: { courseId },
      create: { courseId, rosterUrl },
      update: { rosterUrl },
    });
  }
  const age = app.now().getTime() - (stored?.services?.rosterReadAt?.getTime() ?? 0);
  if (teaches(role) && age > ROSTER_FRESH_MS) {
    await app.jobs.enqueue(tx, "roster", { courseId });
  }
  return courseId;
}
