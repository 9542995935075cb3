import { LmsError } from "../../lti/lms-error.js";
import { dialectOf } from "../../lti/platforms/index.js";
import { type Member, readBelongings, readRoster } from "../../lti/roster.js";
import { SCOPE } from "../../lti/vocabulary.js";
import { describeCause } from "../passback/causes.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import type { Transaction } from "../runtime/db/database.js";
import { type Course, type Platform, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { setGroups } from "./groups.js";

export function fetchRoster(
  app: Needs<"lms">,
  platform: Platform,
  rosterUrl: string,
): Promise<Member[]> {
  return readRoster(app.lms.service(platform, [SCOPE.roster]), rosterUrl);
}

/** Brings a course's people up to date from the LMS. Nothing changes unless every page was read. */
export async function refreshRoster(
  app: Needs<"db" | "jobs" | "lms" | "now">,
  courseId: string,
): Promise<void> {
  const { services, tenant, ...course } = await app.db.course.findUniqueOrThrow({
    where: { id: courseId },
    include: { services: true, tenant: { include: { platform: true } } },
  });
  const { platform } = tenant;
  if (!platform?.enabled) throw new AppError("LMS_REFUSED", "This course's LMS is not connected.");
  if (!services?.rosterUrl) {
    const remedy = dialectOf(platform).servicesRemedy;
    throw new AppError("LMS_REFUSED", `The LMS does not share this course's roster. ${remedy}`);
  }
  const { rosterUrl } = services;
  const members = await fetchRoster(app, platform, rosterUrl).catch(refusal(platform, "roster"));
  await app.db.$transaction((tx) => storeRoster(app, tx, platform, course, members));
  if (dialectOf(platform).listsGroups) await refreshGroups(app, platform, course, rosterUrl);
}

function refusal(platform: Platform, what: string) {
  return (error: unknown): never => {
    if (!(error instanceof LmsError)) throw error;
    const isPassing = ["TIMEOUT", "UNREACHABLE", "LMS_ERROR", "THROTTLED"].includes(error.code);
    const remedy = isPassing
      ? describeCause(error.code).remedy
      : dialectOf(platform).servicesRemedy;
    const message = `The ${what} could not be read. ${error.message} ${remedy}`;
    throw new AppError("LMS_REFUSED", message, { cause: error, retryable: isPassing });
  };
}

/** A second reading, so that the class list does not depend on it. */
async function refreshGroups(
  app: Needs<"db" | "lms">,
  platform: Platform,
  { id: courseId, tenantId, externalId }: Course,
  rosterUrl: string,
): Promise<void> {
  const service = app.lms.service(platform, [SCOPE.roster]);
  const members = await readBelongings(service, rosterUrl, externalId).catch(
    refusal(platform, "roster's sections"),
  );
  const byUserId = new Map(members.map((member) => [member.userId, member]));
  const people = await app.db.person.findMany({
    where: { tenantId, externalId: { in: [...byUserId.keys()] } },
  });
  const told = people.map(({ id, externalId }) => ({ ...byUserId.get(externalId), personId: id }));
  await app.db.$executeRaw`
    UPDATE "Person" person SET "lmsUserId" = told."lmsUserId"
    FROM jsonb_to_recordset(${JSON.stringify(told)}::jsonb) AS told("personId" text, "lmsUserId" text)
    WHERE person.id = told."personId" AND told."lmsUserId" IS NOT NULL
      AND person."lmsUserId" IS DISTINCT FROM told."lmsUserId"`;
  await app.db.$transaction(async (tx) => {
    // Rows are locked in a launch's order: the course's, enrolments, then groups.
    await tx.$executeRaw`SELECT FROM "CourseServices" WHERE "courseId" = ${courseId} FOR NO KEY UPDATE`;
    await tx.$executeRaw`SELECT FROM "Enrolment" WHERE "courseId" = ${courseId} FOR NO KEY UPDATE`;
    await setGroups(tx, courseId, told);
  });
}

async function storeRoster(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  platform: Platform,
  course: Course,
  members: Member[],
): Promise<void> {
  const { id: courseId, tenantId } = course;
  // Rows are locked in a launch's order: the course's, people, then enrolments.
  await tx.courseServices.update({ where: { courseId }, data: { rosterReadAt: app.now() } });
  // Canvas may list a person once for each of their sections.
  const people = [...new Map(members.map((member) => [member.userId, member])).values()];
  await tx.person.createMany({
    data: people.map(({ userId, name }) => ({ tenantId, externalId: userId, name })),
    skipDuplicates: true,
  });
  const listed = Prisma.sql`
    SELECT person.id, member.* FROM jsonb_to_recordset(${JSON.stringify(people)}::jsonb)
      AS member("userId" text, name text, role "Role", "isTestUser" boolean)
    JOIN "Person" person ON person."tenantId" = ${tenantId} AND person."externalId" = member."userId"`;
  await tx.$executeRaw`
    UPDATE "Person" person SET name = listed.name FROM (${listed}) listed
    WHERE person.id = listed.id AND listed.name IS NOT NULL AND person.name IS DISTINCT FROM listed.name`;
  // Where the roster takes some teachers for learners, only their own launch can make them one.
  const staysTeacher = Prisma.sql`${dialectOf(platform).listsTeachersAsLearners}::boolean
    AND known.active AND known.role = 'INSTRUCTOR' AND excluded.role = 'LEARNER'`;
  await tx.$executeRaw`
    WITH listed AS (${listed}), gone AS (
      UPDATE "Enrolment" SET active = false
      WHERE "courseId" = ${courseId} AND active AND "personId" NOT IN (SELECT id FROM listed)
    )
    INSERT INTO "Enrolment" AS known ("courseId", "personId", role, "listedRole", preview)
    SELECT ${courseId}, id, role, role, "isTestUser" FROM listed
    ON CONFLICT ("courseId", "personId")
    DO UPDATE SET role = CASE WHEN ${staysTeacher} THEN known.role ELSE excluded.role END,
      "listedRole" = excluded.role, preview = excluded.preview, active = true`;

  const student = { enrolments: { some: { courseId, active: true } } };
  await reviveDeliveries(app, tx, { tenantId, placement: { courseId }, student }, ["NOT_ENROLLED"]);
}

/** A refusal is not retried: the instructor's next launch asks again. */
export async function readRosterJob(
  app: Needs<"db" | "jobs" | "lms" | "log" | "now">,
  { courseId }: { courseId: string },
): Promise<void> {
  if ((await app.db.course.count({ where: { id: courseId } })) === 0) return;
  await refreshRoster(app, courseId).catch((error: unknown) => {
    if (!(error instanceof AppError) || error.retryable) throw error;
    app.log.warn({ courseId, reason: error.message }, "A roster could not be read");
  });
}
