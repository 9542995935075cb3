import { LaunchError } from "../../lti/launch-errors.js";
import type { Launch } from "../../lti/launch.js";
import { LmsError } from "../../lti/lms-error.js";
import { dialectOf } from "../../lti/platforms/index.js";
import { administersSite, courseRole } from "../../lti/roles.js";
import { ROLE_PERMISSIONS } from "../access/permissions.js";
import { createSession } from "../access/sessions.js";
import { roleInCourse } from "../access/staff-role.js";
import { languageOfLocale } from "../questions/language.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Platform, Role } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { tagColumnOfCopy } from "./column-tag.js";
import { enrol, teaches, type Visitor } from "./enrol.js";
import { recordLmsDates } from "./lms-dates.js";
import type { TracedLink } from "./originals.js";
import { openPlacement, traceLink } from "./placements.js";
import { fetchRoster } from "./roster.js";

/** Turns a verified launch into a session for one person, course and link. */
export async function admit(
  app: Needs<"db" | "jobs" | "lms" | "settings" | "now">,
  platform: Platform,
  launch: Launch,
): Promise<string> {
  const { deploymentId, course } = launch;
  if (!platform.anyDeployment && !platform.deployments.includes(deploymentId)) {
    throw new LaunchError(
      "UNKNOWN_DEPLOYMENT",
      `Deployment ${deploymentId}, client id ${platform.clientId}.`,
    );
  }
  const role = await roleOf(app, platform, launch);
  if (launch.message.type === "deepLinking" && !ROLE_PERMISSIONS[role].includes("AUTHOR")) {
    throw new LaunchError("NOT_AN_INSTRUCTOR");
  }
  await rememberOrigins(app, platform, launch.origins);
  const message =
    launch.message.type === "link"
      ? { ...launch.message, link: await traceLink(app, platform, course, launch.message.link) }
      : launch.message;

  const session = await app.db.$transaction(async (tx) => {
    const visitor = await enrol(app, tx, platform.tenantId, launch, role);
    const who = { personId: visitor.personId, courseId: visitor.courseId, role };
    switch (message.type) {
      case "deepLinking":
        await checkNotAnAssistant(tx, visitor);
        return { ...who, deepLinking: { deploymentId, settings: message.settings } };
      case "submission":
        return { ...who, ...(await openSubmission(tx, visitor, message.submissionId)) };
      case "link":
        return { ...who, ...(await openLink(app, tx, platform, visitor, message)) };
    }
  });
  // The launch that made a copy has read the tag. Teachers' launches make up for a failure then.
  if (message.type === "link" && (message.link.columnTag !== undefined || teaches(role))) {
    await tagColumnOfCopy(app, platform, session.courseId, message.link);
  }
  const lacksGroups = !launch.belonging.sections && !launch.belonging.groups;
  return createSession(app, { ...session, lacksGroups, locale: languageOfLocale(launch.locale) });
}

async function checkNotAnAssistant(tx: Transaction, { courseId, personId, role }: Visitor) {
  const enrolment = await tx.enrolment.findFirst({ where: { courseId, personId } });
  if (roleInCourse(role, enrolment) === "ASSISTANT") throw new LaunchError("NOT_AN_INSTRUCTOR");
}

/** Moodle calls every site administrator an instructor, and only its roster says who is enrolled. */
async function roleOf(
  app: Needs<"lms">,
  platform: Platform,
  { user, course, message }: Launch,
): Promise<Role> {
  const dialect = dialectOf(platform);
  const role = courseRole(user.roles, user.hasLocalRole || !dialect.sendsSiteRolesEverywhere);
  const isInDoubt = dialect.promotesAdministrators && administersSite(user.roles);
  if (!isInDoubt || !teaches(role)) return role;
  // With no roster, nothing shows that they teach here. Deep linking never carries one.
  if (message.type === "deepLinking" || course.rosterUrl === undefined) return "ADMINISTRATOR";
  const members = await fetchRoster(app, platform, course.rosterUrl).catch((error: unknown) => {
    if (error instanceof LmsError) return [];
    throw error;
  });
  return members.some(({ userId }) => userId === user.id) ? role : "ADMINISTRATOR";
}

async function rememberOrigins(
  app: Needs<"db">,
  { tenantId, origins }: Platform,
  seen: string[],
): Promise<void> {
  const unseen = seen.filter((origin) => !origins.includes(origin));
  if (unseen.length === 0) return;
  await app.db.platform.updateMany({
    where: { tenantId, NOT: { origins: { hasEvery: unseen } } },
    data: { origins: { push: unseen } },
  });
}

async function openLink(
  app: Needs<"jobs" | "settings" | "now">,
  tx: Transaction,
  platform: Platform,
  visitor: Visitor,
  { link, forUserId }: { link: TracedLink; forUserId?: string },
) {
  const placement = await openPlacement(app, tx, visitor, link);
  await recordLmsDates(app, tx, dialectOf(platform), visitor, placement, link);
  const { id: placementId, assignmentId } = placement;
  if (assignmentId === null || forUserId === undefined) return { placementId };
  const latest = await tx.submission.findFirst({
    where: { assignmentId, student: { externalId: forUserId }, ...readableBy(visitor) },
    orderBy: { attempt: "desc" },
  });
  return { placementId, submissionId: latest?.id };
}

/** Canvas may launch a SpeedGrader link as another link than the assignment's, so the id decides. */
async function openSubmission(tx: Transaction, visitor: Visitor, submissionId: string) {
  const placement = await tx.placement.findFirst({
    where: {
      courseId: visitor.courseId,
      assignment: { submissions: { some: { id: submissionId, ...readableBy(visitor) } } },
    },
  });
  if (!placement) throw new LaunchError("UNKNOWN_SUBMISSION");
  return { placementId: placement.id, submissionId };
}

function readableBy({ role, personId }: Visitor) {
  return ROLE_PERMISSIONS[role].includes("READ_WORK") ? {} : { studentId: personId };
}
