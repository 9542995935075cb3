// Makes an assignment for one of the LMS's activities, and brings its questions up to date.
import type { ActivityRef, Description } from "../../lti/coursework/coursework.js";
import { ModelError } from "../../models/errors.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { type AssignmentWithQuestions, IN_ORDER } from "../questions/lookup.js";
import { setQuestions } from "../questions/set-questions.js";
import { settingsColumns } from "../questions/settings-input.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { type Connected, openInLms, refusedByLms } from "./connection.js";
import { enter, launchOf, reachIn } from "./desk.js";
import { editFrom, pair, pairingOf } from "./questions.js";
import { nextCheck, tryAgain } from "./schedule.js";

type App = Connected & Needs<"jobs" | "now">;

function checkMarkable({ obstacle }: Description): void {
  if (obstacle) throw new AppError("INVALID_INPUT", `This cannot be marked here. ${obstacle}`);
}

function unfitting(error: unknown): never {
  const isInput = error instanceof AppError && error.code === "INVALID_INPUT";
  if (!isInput && !(error instanceof ModelError)) throw error;
  throw new AppError(
    "INVALID_INPUT",
    `Comarker cannot hold this activity's rubric or points. ${error.message} Change that in the LMS, and try again.`,
  );
}

export async function takeActivity(
  app: App,
  principal: Principal,
  {
    takesMarks,
    releasePolicy,
    ...ref
  }: ActivityRef & { takesMarks: boolean } & Pick<Assignment, "releasePolicy">,
): Promise<Assignment> {
  const session = launchOf(principal);
  const { courseId, personId } = session;
  const { activity, reach } = await reachIn(app, principal, ref).catch(refusedByLms);
  const { description } = activity;
  checkMarkable(description);
  if (reach !== "everyone") {
    throw new AppError(
      "FORBIDDEN",
      "The LMS lets you grade only part of this class. Someone who may grade all of it must pick the activity first.",
    );
  }
  const { title, dueAt, isAnonymous, notes, questions } = description;
  const key = { courseId, kind: ref.kind, outsideId: ref.id };
  const assignment = await app.db
    .$transaction(async (tx) => {
      // Two teachers who pick it at once get the same assignment.
      await tx.$executeRaw`SELECT FROM "Course" WHERE id = ${courseId} FOR NO KEY UPDATE`;
      const taken = await tx.assignment.findFirst({ where: { activity: key } });
      if (taken) return taken;
      const settings = settingsColumns({
        ...{ title: title.slice(0, 255), dueAt, releasePolicy },
        ...{ maxAttempts: null, anonymousMarking: isAnonymous },
      });
      const resourceLinkId = `activity ${ref.kind} ${ref.id}`;
      const made = await tx.assignment.create({
        data: {
          ...{ ...settings, tenantId: principal.tenantId, courseId, createdBy: personId },
          placement: { create: { courseId, resourceLinkId, kind: "ACTIVITY", setsDueDate: true } },
        },
      });
      const edits = questions.map((question) => editFrom({ title, kind: ref.kind }, question));
      await setQuestions(app, tx, principal, made, edits);
      const where = { assignmentId: made.id };
      const ours = await tx.question.findMany({ where, ...IN_ORDER });
      const pairs = ours.flatMap((question, place) => {
        const theirs = questions[place];
        return theirs ? [[theirs.key, pair(theirs, question)] as const] : [];
      });
      const now = app.now();
      await tx.activity.create({
        data: {
          ...{ ...where, ...key, actorId: personId, takesMarks, notes, isAnonymous },
          ...{ wholeWantedAt: now, nextCheckAt: nextCheck(now, now, null), activeAt: now },
          pairing: Object.fromEntries(pairs),
        },
      });
      await audit(tx, {
        ...doneBy(principal, made.id),
        action: "ASSIGNMENT_CREATED",
        detail: { ...ref },
      });
      await app.jobs.enqueue(tx, "activity", where);
      return made;
    })
    .catch(unfitting);
  await enter(app, session, assignment.id);
  return assignment;
}

export async function activityOf(app: Needs<"db">, where: { assignmentId: string }) {
  const activity = await app.db.activity.findUnique({ where });
  if (activity) return activity;
  throw new AppError("CONFLICT", "This assignment is not one of the LMS's own activities.");
}

/** Gives each question the LMS's present text, points and rubric. The class is regraded as after any edit. */
export async function takeChanges(
  app: App,
  principal: Principal,
  assignment: AssignmentWithQuestions,
): Promise<void> {
  const where = { assignmentId: assignment.id };
  const row = await activityOf(app, where);
  const { description } = await openInLms(app, row).catch(refusedByLms);
  checkMarkable(description);
  await app.db
    .$transaction(async (tx) => {
      const data = { revision: { increment: 1 } };
      await tx.assignment.update({ where: { id: assignment.id }, data });
      const pairing = pairingOf(await tx.activity.findUniqueOrThrow({ where }));
      const theirsFor = (id: string) =>
        description.questions.find(({ key }) => pairing[key]?.questionId === id);
      const edits = (await tx.question.findMany({ where, ...IN_ORDER })).map((question) => {
        const theirs = theirsFor(question.id);
        if (!theirs) return { id: question.id };
        const earlier = { question, criteria: pairing[theirs.key]?.criteria ?? {} };
        return editFrom({ title: description.title, kind: row.kind }, theirs, earlier);
      });
      await setQuestions(app, tx, principal, assignment, edits);
      for (const question of await tx.question.findMany({ where, ...IN_ORDER })) {
        const theirs = theirsFor(question.id);
        if (theirs) pairing[theirs.key] = pair(theirs, question);
      }
      await tx.activity.update({ where, data: { pairing, isOutdated: false } });
      await tryAgain(app, tx, principal.tenantId, where);
    })
    .catch(unfitting);
}
