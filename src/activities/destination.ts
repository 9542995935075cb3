// An LMS's own assignments and quizzes, as a place that grades go to.
import type * as lms from "../../lti/coursework/coursework.js";
import { gist } from "../../lti/coursework/fingerprint.js";
import { LmsError } from "../../lti/lms-error.js";
import type { CellRecord } from "../passback/cell-record.js";
import type { Cell, Destination, Part } from "../passback/destination.js";
import type { Task } from "../passback/leases.js";
import { IN_ORDER } from "../questions/lookup.js";
import type { Activity } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { type Connected, openInLms } from "./connection.js";
import { marksToSend, type Outgoing } from "./outgoing.js";
import { placeOf } from "./place.js";
import { pairingOf } from "./questions.js";

/** How long an activity's settings are taken to hold, so that a class's grades share one reading of them. */
const SETTINGS_FRESH_MS = 10_000;

function cellOf(task: Task, slot: lms.Slot, sent: Outgoing | undefined, record: CellRecord): Cell {
  const comment = sent?.comment;
  // Canvas cannot say which comments are ours, since we write as the teacher.
  const ours = [comment, record.unconfirmed?.postedComment, record.comment];
  let refusal: lms.Held["refusal"];
  return {
    habits: {
      countsAttempts: false,
      appendsComments: slot.appendsComments,
      listsEmptiedCells: true,
      keepsOverrides: false,
      holdsWork: true,
      mayKeepPoints: true,
    },
    canRead: true,
    detail: sent ? slot.expect(sent.mark, sent.comment).detail : "",
    async read() {
      const { comments, ...held } = await slot.read(ours);
      refusal = held.refusal;
      const known = comments.map((shown) => ours.find((own) => own && gist(own) === gist(shown)));
      return {
        ...held,
        userId: task.userId,
        comment: known.findLast(Boolean),
        detail: held.isExcused ? "excused" : held.detail,
      };
    },
    readMaximum: () => Promise.resolve(undefined),
    async write(post, deadline) {
      if (refusal) throw new LmsError(refusal, "The LMS would not keep the grade.");
      await slot.write(sent?.mark ?? null, post.comment, deadline);
    },
  };
}

/** Sends the grades of the LMS's own activities, and leaves every other to `otherwise`. */
export function withActivities(app: Connected & Needs<"now">, otherwise: Destination): Destination {
  const opened = new Map<string, { at: number; activity: Promise<lms.Activity> }>();
  function open(row: Activity): Promise<lms.Activity> {
    const key = `${row.assignmentId} ${row.actorId} ${+row.wholeWantedAt}`;
    const cached = opened.get(key);
    if (cached && performance.now() - cached.at < SETTINGS_FRESH_MS) return cached.activity;
    const activity = openInLms(app, row);
    opened.set(key, { at: performance.now(), activity });
    activity.catch(() => opened.delete(key));
    return activity;
  }

  return {
    concurrency: otherwise.concurrency,
    async open(task) {
      if (!task.isActivity) return otherwise.open(task);
      const { assignment, answers, ...submission } = await app.db.submission.findUniqueOrThrow({
        where: { id: task.submissionId },
        include: {
          assignment: { include: { activity: true, questions: IN_ORDER } },
          answers: { select: { questionId: true } },
        },
      });
      const place = placeOf(submission);
      if (!place || !assignment.activity) return { skipped: "NO_WORK_IN_LMS" };
      const pairing = pairingOf(assignment.activity);
      const keys = Object.keys(pairing).filter((key) =>
        answers.some(({ questionId }) => questionId === pairing[key]?.questionId),
      );
      const activity = await open(assignment.activity);
      if (activity.description.obstacle) {
        throw new LmsError("NOT_MARKABLE", activity.description.obstacle);
      }
      const outgoing = await marksToSend(app, task, assignment, pairing, activity.description);
      return (await activity.slots(place, keys)).map((slot): Part => {
        const questionId = pairing[slot.question]?.questionId ?? "";
        const sent = outgoing.get(questionId);
        const worth = assignment.questions.find(({ id }) => id === questionId)?.current.points;
        // A question that is worth nothing here still has its mark in the LMS.
        const maxPoints = worth || 1;
        return {
          key: slot.key,
          questionId,
          isLmsMark: sent?.isLmsMark ?? false,
          sends: {
            points: sent ? sent.mark.share * maxPoints : null,
            maxPoints,
            comment: sent?.comment ?? null,
          },
          open: (record) => cellOf(task, slot, sent, record),
        };
      });
    },
  };
}
