// The job that brings an activity's new work in. Each piece commits alone, so it can stop anywhere.
import type { Work } from "../../lti/coursework/coursework.js";
import { LmsError } from "../../lti/lms-error.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import type { Activity } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { adoptLaterMarks, bringIn, type Reading, receiptFor } from "./bring-in.js";
import { openInLms } from "./connection.js";
import { followDescription } from "./follow.js";
import { MENDABLE, nextCheck, noticeUrl } from "./schedule.js";
import { peopleByApiId, storeStudents } from "./students.js";

type App = Needs<"db" | "jobs" | "lms" | "settings" | "log" | "now" | "draw">;

const MINUTE_MS = 60_000;
/** Work may be stored with a time a little before that of work which was listed without it. */
const OVERLAP_MS = 5 * MINUTE_MS;
/** Reading everything finds backdated work, new groups, and marks that were given in the LMS. */
const WHOLE_EVERY_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** After this many in a row it may be the LMS that fails, and not some students' files. */
const MOST_FAILURES = 5;

export async function readActivity(
  app: App,
  { assignmentId }: { assignmentId: string },
  signal: AbortSignal,
): Promise<void> {
  const where = { assignmentId };
  const row = await app.db.activity.findUnique({ where, include: { assignment: true } });
  if (!row) return;
  const { tenantId, dueAt } = row.assignment;
  const startedAt = app.now();
  const nextCheckAt = nextCheck(startedAt, row.activeAt, dueAt);
  await app.db.activity.updateMany({ where, data: { nextCheckAt } });
  try {
    const progress = await read(app, row, startedAt, signal);
    const data = { ...progress, problem: null, problemDetail: null, checkedAt: app.now() };
    await app.db.activity.updateMany({ where, data });
    if (row.problem) await reviveDeliveries(app, app.db, { tenantId, placement: where }, MENDABLE);
  } catch (error) {
    if ((await app.db.activity.count({ where })) === 0) return;
    if (!(error instanceof LmsError)) throw error;
    const { code: problem, message: problemDetail } = error;
    app.log.warn({ assignmentId, cause: problem, reason: problemDetail }, "Work was not read");
    await app.db.activity.updateMany({
      where,
      data: { problem, problemDetail, checkedAt: app.now() },
    });
  }
}

async function read(app: App, row: Activity, startedAt: Date, signal: AbortSignal) {
  const { assignmentId, courseId, readUpTo, wholeReadAt, takesMarks } = row;
  const isWhole =
    !wholeReadAt || wholeReadAt <= row.wholeWantedAt || +startedAt - +wholeReadAt > WHOLE_EVERY_MS;
  const activity = await openInLms(app, row);
  const assignment = await followDescription(app, assignmentId, activity.description);
  const reading = { assignment, activity, takesMarks };
  const listed = await activity.work(
    isWhole || !readUpTo ? null : new Date(+readUpTo - OVERLAP_MS),
  );

  let fresh = await notYetIn(app, assignmentId, listed);
  const authors = fresh.map(({ place }) => place.userId);
  let people = await peopleByApiId(app, courseId, authors);
  if (isWhole || authors.some((id) => !people.has(id))) {
    const students = await activity.students();
    people = await storeStudents(app, assignment, courseId, students);
    // The rest is from a test student, or from someone who has left.
    const enrolled = new Set(students.map(({ id }) => id));
    fresh = fresh.filter(({ place }) => enrolled.has(place.userId));
  }
  const isComplete = await bringAllIn(app, reading, people, fresh, signal);
  if (isWhole) {
    await adoptLaterMarks(app, reading, listed);
    await activity.watch?.(noticeUrl(app, assignmentId));
  }
  if (!isComplete) return {};
  const latest = listed.reduce(
    (most, { changedAt }) => Math.max(most, +changedAt),
    +(readUpTo ?? 0),
  );
  return { readUpTo: new Date(latest), ...(isWhole && { wholeReadAt: startedAt }) };
}

async function notYetIn(app: App, assignmentId: string, listed: Work[]): Promise<Work[]> {
  const digests = listed.map((work) => receiptFor(app, work));
  const receipts = await app.db.receipt.findMany({
    where: { assignmentId, digest: { in: digests } },
  });
  const held = new Set(receipts.map(({ digest }) => digest));
  // Retention would delete older work within the hour.
  const oldest = +app.now() - (app.settings.retentionDays ?? Infinity) * DAY_MS;
  return listed.filter(
    (work, place) => !held.has(digests[place] ?? "") && +work.submittedAt > oldest,
  );
}

/** One piece that fails holds up no other. Its error is thrown once the rest are in. */
async function bringAllIn(
  app: App,
  reading: Reading,
  people: Map<string, string>,
  fresh: Work[],
  signal: AbortSignal,
): Promise<boolean> {
  const where = { assignmentId: reading.assignment.id };
  let remaining = fresh.length;
  await app.db.activity.updateMany({ where, data: { found: remaining, remaining } });
  let failure: LmsError | undefined;
  let inARow = 0;
  for (const work of fresh) {
    signal.throwIfAborted();
    const studentId = people.get(work.place.userId);
    if (!studentId) {
      failure ??= new LmsError("STUDENTS_UNKNOWN", "");
      continue;
    }
    try {
      if (!(await bringIn(app, reading, studentId, work))) continue;
      inARow = 0;
      const data = {
        remaining: --remaining,
        activeAt: app.now(),
        nextCheckAt: nextCheck(app.now(), app.now(), null),
      };
      await app.db.activity.updateMany({ where, data });
    } catch (error) {
      if (!(error instanceof LmsError)) throw error;
      failure ??= error;
      // Files that always fail gather at the head of the list, so only the LMS's own failure ends this.
      if (++inARow % MOST_FAILURES === 0) await reading.activity.work(app.now());
    }
  }
  if (failure) throw failure;
  return remaining === 0;
}
