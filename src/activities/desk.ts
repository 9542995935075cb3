// What a member of staff does with the work that is already in their course.
import type { ActivityRef, Listing } from "../../lti/coursework/coursework.js";
import { LmsError } from "../../lti/lms-error.js";
import type { Principal } from "../access/principal.js";
import { found } from "../access/reach.js";
import type { Assignment, Session } from "../runtime/db/generated/client.js";
import { Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { type Connected, courseworkFor, problemOf, refusedByLms } from "./connection.js";
import { askForConsent } from "./consent.js";
import { peopleByApiId } from "./students.js";
import { tryAgain } from "./schedule.js";

export function launchOf({ session }: Principal): Session {
  if (session) return session;
  throw new AppError("CONFLICT", "Only a launch from the LMS says what a person may mark there.");
}

/** A failure is part of the answer, since uploads work without the LMS. */
export async function listCoursework(app: Connected & Needs<"now">, principal: Principal) {
  const { courseId, personId } = launchOf(principal);
  let listing: Listing = { activities: [] };
  let refusal: LmsError | undefined;
  try {
    const { coursework, userId } = await courseworkFor(app, courseId, personId);
    listing = await coursework.list(userId);
  } catch (error) {
    if (!(error instanceof LmsError)) throw error;
    refusal = error;
  }
  const taken = await app.db.activity.findMany({ where: { courseId } });
  const hasConsent = (await app.db.consent.count({ where: { personId } })) > 0;
  return {
    activities: listing.activities.map((listed) => ({
      ...listed,
      assignmentId: taken.find(
        ({ kind, outsideId }) => kind === listed.kind && outsideId === listed.id,
      )?.assignmentId,
    })),
    note: listing.note,
    problem:
      refusal && refusal.code !== "CONSENT_NEEDED"
        ? problemOf(refusal.code, refusal.message)
        : null,
    consentUrl: await askForConsent(app, principal),
    hasConsent,
    uploads: await app.db.assignment.findMany({
      where: { courseId, sheet: { not: Prisma.DbNull } },
      orderBy: { id: "desc" },
    }),
  };
}

/** Asks the LMS, as this person, what they may mark of one activity. */
export async function reachIn(app: Connected, principal: Principal, ref: ActivityRef) {
  const { courseId, personId } = launchOf(principal);
  const { coursework, userId } = await courseworkFor(app, courseId, personId);
  const activity = await coursework.open(ref);
  const reach = await activity.reach(userId);
  if (reach !== "nothing") return { activity, reach };
  throw new AppError("FORBIDDEN", "The LMS does not let you grade this activity.");
}

/** A launch reaches one of the LMS's activities at a time, and only as far as the LMS has just said. */
export async function enter(
  app: Needs<"db">,
  { id }: Session,
  openedAssignmentId: string | null,
  studentIds?: string[],
): Promise<void> {
  const data = {
    openedAssignmentId,
    isLimited: studentIds !== undefined,
    studentIds: studentIds ?? [],
  };
  await app.db.session.updateMany({ where: { id }, data });
}

export async function openCoursework(
  app: Connected & Needs<"jobs" | "now">,
  principal: Principal,
  id: string,
): Promise<Assignment> {
  const session = launchOf(principal);
  const { activity, ...assignment } = await found(
    "assignment",
    app.db.assignment.findFirst({
      where: { id, courseId: session.courseId },
      include: { activity: true },
    }),
  );
  if (!activity) {
    await enter(app, session, id);
    return assignment;
  }
  const ref = { kind: activity.kind, id: activity.outsideId };
  const { reach } = await reachIn(app, principal, ref).catch(refusedByLms);
  const people = reach === "everyone" ? null : await peopleByApiId(app, session.courseId, reach);
  await enter(app, session, id, people ? [...people.values()] : undefined);

  const where = { assignmentId: id };
  await app.db.$transaction(async (tx) => {
    await tx.activity.update({ where, data: { activeAt: app.now() } });
    await app.jobs.enqueue(tx, "activity", where);
    // Someone who reaches the whole class takes over from a teacher whom the LMS now refuses.
    const mayTakeOver = reach === "everyone" && principal.permissions.has("MANAGE");
    const refusals = ["CONSENT_NEEDED", "SCOPE_MISSING", "TEACHER_REFUSED", "ACTIVITY_GONE"];
    const stopped = { submission: where, state: "FAILED", cause: { in: refusals } } as const;
    const isStuck =
      refusals.includes(activity.problem ?? "") ||
      (await tx.delivery.count({ where: stopped })) > 0;
    if (!mayTakeOver || !isStuck) return;
    await tx.activity.update({ where, data: { actorId: principal.id } });
    await tryAgain(app, tx, principal.tenantId, where);
  });
  return assignment;
}
