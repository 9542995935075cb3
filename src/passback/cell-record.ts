import type { Shown } from "./destination.js";
import { z } from "zod";

/** Gradebooks round to two decimals or more. */
const ROUNDING = 0.0051;

/** A score as a share of its maximum, which scaling leaves alone. Null is no grade. */
const share = z.number().nullable();

const writeSchema = z.object({
  /** Missing when the write only reports work. */
  share: share.optional(),
  maximum: z.number().optional(),
  /** The attempt that the LMS holds as the latest once it has taken this. */
  attempt: z.number(),
  isNewAttempt: z.boolean().optional(),
  /** The delivery's comment, and what was posted for it. */
  comment: z.string().optional(),
  postedComment: z.string().optional(),
  detail: z.string().optional(),
  /** Missing when the LMS had no result for the student. */
  before: z.object({ share, comment: z.string().optional() }).optional(),
});

/** One post of a score, with what is needed to recognise it in the LMS's results. */
export type Write = z.infer<typeof writeSchema>;

export const cellRecordSchema = z.object({
  /** The last grade that the LMS took from us. */
  sent: share.optional(),
  /** What the LMS showed for it, after its own rounding. */
  shown: share.optional(),
  /** What it was then out of, where a score may stay the same number under a new maximum. */
  maximum: z.number().optional(),
  /** What someone else had put there, at the last conflict. */
  edited: share.optional(),
  /** As `sent`, `shown` and `edited`, for the rest of the cell, such as its rubric. */
  sentDetail: z.string().optional(),
  shownDetail: z.string().optional(),
  editedDetail: z.string().optional(),
  comment: z.string().optional(),
  /** Whether the cell held a grade when we last knew, be it ours or a person's. */
  wasGraded: z.boolean().optional(),
  /** The attempt that the LMS holds as the latest. */
  attempt: z.number().default(0),
  /** A post named another attempt and failed. Canvas stores the attempt before it can refuse the score. */
  attemptInDoubt: z.boolean().optional(),
  /** What `attempt` was at our last grade. Canvas asks for a grade again after each new one. */
  gradedAttempt: z.number().optional(),
  /** The delivery that posted last. */
  deliveryId: z.string().optional(),
  /** The timestamp of our last post, in milliseconds. */
  postedAt: z.number().default(0),
  /** Stored before a post and cleared after it, so that it outlives a worker that dies between. */
  unconfirmed: writeSchema.optional(),
});

/** What we know of one gradebook cell. */
export type CellRecord = z.infer<typeof cellRecordSchema>;

/** Where a grade fills several scores, each has a record of its own. */
export const storedRecordSchema = cellRecordSchema.extend({
  parts: z.record(z.string(), cellRecordSchema).optional(),
});
export type StoredRecord = z.infer<typeof storedRecordSchema>;

export function isInDoubt({ unconfirmed, parts = {} }: StoredRecord): boolean {
  return unconfirmed !== undefined || Object.values(parts).some(isInDoubt);
}

export function shareOf(result: Shown | undefined): number | null {
  return result && result.score !== null ? result.score / result.maximum : null;
}

/** A gradebook's share in our points, as staff are shown it. */
export function pointsOf(share: number, maxPoints: number): number {
  return Number((share * maxPoints).toFixed(4));
}

export function shows(result: Shown | undefined, expected: number | null | undefined): boolean {
  if (!result || result.score === null) return expected === null;
  return (
    typeof expected === "number" && Math.abs(result.score - expected * result.maximum) <= ROUNDING
  );
}

export function hadGrade({ wasGraded, sent }: CellRecord): boolean {
  return wasGraded ?? typeof sent === "number";
}

/** Whether a write whose answer never came did reach the gradebook. */
export function hasLanded(write: Write, result: Shown | undefined): boolean {
  const { postedComment, before } = write;
  // Moodle stops listing a cell whose grade a tool has withdrawn.
  if (!result) return write.share === null && before !== undefined;
  if (!before) return true;
  const isNewComment = postedComment !== undefined && postedComment !== before.comment;
  return isNewComment
    ? wording(result.comment) === wording(postedComment)
    : !shows(result, before.share);
}

/** An LMS may change a comment's line ends. */
function wording(comment = ""): string {
  return comment.replace(/\s+/g, " ");
}

/** The record after the LMS took a write, and then showed `shown`. */
export function withWrite(
  record: CellRecord,
  write: Write,
  shown: number | null | undefined,
): CellRecord {
  const { share: sent, maximum, attempt, comment } = write;
  const attemptInDoubt = record.attemptInDoubt && !write.isNewAttempt;
  const reported = { ...record, attempt, attemptInDoubt, unconfirmed: undefined };
  if (sent === undefined) return reported;
  const graded = {
    sent,
    shown,
    maximum,
    comment,
    sentDetail: write.detail,
    gradedAttempt: attempt,
  };
  return { ...reported, ...graded, wasGraded: sent !== null };
}
