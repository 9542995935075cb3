import type { Cell, Post, Shown } from "./destination.js";
import { type CellRecord, shareOf, shows, type Write } from "./cell-record.js";
import type { Task } from "./leases.js";

const PROGRESS = { SUBMITTED: "submitted", GRADE: "graded", WITHDRAWAL: "withdrawn" } as const;

function pointsOf({ kind, points, maxPoints }: Task) {
  const isGrade = kind === "GRADE" && points !== null && maxPoints !== null;
  return isGrade ? { given: points, maximum: maxPoints } : undefined;
}

/** What the cell should show afterwards: a share, null for no grade, or undefined for no change. */
export function wantedShare(task: Task): number | null | undefined {
  if (task.kind === "SUBMITTED") return undefined;
  const points = pointsOf(task);
  return points ? points.given / points.maximum : null;
}

export interface Plan {
  write: Write;
  score: Omit<Post, "timestamp">;
}

interface Situation {
  current: Shown | undefined;
  /** Whether the post is to name its attempt as the latest. */
  isNewAttempt: boolean;
  /** The grade that a report of work must repeat. Canvas blanks its result otherwise. */
  standing: Post["points"];
}

/** The post that brings the cell up to date, or undefined if it is so already. */
export function planWrite(
  task: Task,
  { habits, canRead, detail }: Cell,
  record: CellRecord,
  { current, isNewAttempt, standing }: Situation,
): Plan | undefined {
  const share = wantedShare(task);
  const comment = task.comment?.trim() || undefined;
  const isNewComment = comment !== record.comment && !(habits.appendsComments && !comment);
  const isShown = canRead && (shows(current, share) || shows(current, record.shown));
  const holdsShare = record.sent === share && isShown && record.sentDetail === detail;
  const awaitsGrade = habits.holdsWork
    ? task.kind === "GRADE" && record.gradedAttempt !== task.attempt
    : habits.countsAttempts && record.gradedAttempt !== record.attempt;
  const isUpToDate =
    share === undefined
      ? task.attempt <= record.attempt
      : holdsShare && !isNewAttempt && !isNewComment && !awaitsGrade;
  if (isUpToDate) return undefined;

  const isRepeat = habits.appendsComments && (!isNewComment || comment === current?.comment);
  const postedComment = isRepeat ? undefined : comment;
  const before = current && { share: shareOf(current), comment: current.comment };
  const attempt = isNewAttempt || !habits.countsAttempts ? task.attempt : record.attempt;
  const maximum = habits.mayKeepPoints ? current?.maximum : undefined;
  return {
    write: { share, maximum, attempt, isNewAttempt, comment, postedComment, detail, before },
    score: {
      progress: PROGRESS[task.kind],
      points: pointsOf(task) ?? standing,
      comment: postedComment,
      submittedAt: task.submittedAt,
      isNewAttempt,
      keepsGrade: canRead ? standing !== undefined : !task.overwrites,
    },
  };
}

/** Moodle compares whole seconds, and refuses a score that is not later than the last change. */
export function nextTimestamp(now: Date, record: CellRecord, current: Shown | undefined): Date {
  const last = Math.max(record.postedAt, current?.timestamp?.getTime() ?? 0);
  return new Date(Math.max(now.getTime(), (Math.floor(last / 1000) + 1) * 1000));
}
