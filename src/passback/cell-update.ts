import { LmsError, type LmsErrorCode } from "../../lti/lms-error.js";
import type { Needs } from "../runtime/runtime.js";
import { endangersEarlierAttempt, needsAttempt } from "./attempts.js";
import type { Cause } from "./causes.js";
import {
  type CellRecord,
  hadGrade,
  hasLanded,
  shareOf,
  shows,
  type StoredRecord,
  withWrite,
  type Write,
} from "./cell-record.js";
import type { Cell, Post, Shown } from "./destination.js";
import { prepareToPost, type Task } from "./leases.js";
import { nextTimestamp, type Plan, planWrite } from "./plan-write.js";
import { reasonToAsk, showsOurs } from "./teacher-edits.js";

export type Outcome =
  | { state: "PENDING" }
  /** A cause here is something that the instructor should know all the same. */
  | { state: "DELIVERED"; cause?: Cause }
  | { state: "SKIPPED"; cause: Cause }
  | { state: "CONFLICT"; cause: Cause; result: Shown | undefined }
  | { state: "FAILED"; cause: Cause; retryAfterMs?: number };

/** After these, the LMS may or may not have taken the score. */
const UNCERTAIN = new Set<LmsErrorCode>(["TIMEOUT", "UNREACHABLE", "LMS_ERROR", "BAD_REPLY"]);

/** One attempt to bring a leased cell up to date: read, decide, post, and read again. */
export class CellUpdate {
  constructor(
    private readonly app: Needs<"db" | "settings" | "now">,
    private readonly task: Task,
    private readonly cell: Cell,
    /** Kept true at every step, so that it can be stored whichever step fails. */
    private readonly known: { record: CellRecord; within?(record: CellRecord): StoredRecord },
  ) {}

  async run(): Promise<Outcome> {
    const current = await this.read();
    this.settleUnconfirmed(current);
    if (shareOf(current) !== null) this.note({ wasGraded: true });
    // Once our grade has been rescaled, its old number could only be a person's.
    const { maximum, shown } = this.known.record;
    if (maximum && current && shows(current, shown)) this.note({ maximum: current.maximum });
    return this.task.kind === "SUBMITTED" ? this.report(current) : this.grade(current);
  }

  private async read(): Promise<Shown | undefined> {
    return this.cell.canRead ? this.cell.read() : undefined;
  }

  private note(changes: Partial<CellRecord>): void {
    this.known.record = { ...this.known.record, ...changes };
  }

  /** Finds out what became of an earlier post whose answer never came. */
  private settleUnconfirmed(current: Shown | undefined): void {
    const { record } = this.known;
    const write = record.unconfirmed;
    if (!write) return;
    if (!this.cell.canRead) {
      // It is sent again, but for its comment, which would be doubled if the first post did land.
      this.note({ unconfirmed: undefined });
      if (write.share === undefined) return;
      this.note({ sent: write.share, shown: undefined, comment: write.comment, wasGraded: true });
    } else if (hasLanded(write, current)) {
      const shown = shows(current, write.share) ? shareOf(current) : undefined;
      this.known.record = withWrite(record, write, shown);
    } else {
      this.note({ unconfirmed: undefined });
      if (write.detail !== undefined) this.noteWhatLanded(write, current);
    }
  }

  /** An LMS that stores a score, a rubric and a comment in turn may have stopped between them. */
  private noteWhatLanded(write: Write, current: Shown | undefined): void {
    if (shows(current, write.share) && !shows(current, write.before?.share)) {
      const { share: sent, maximum } = write;
      this.note({ sent, maximum, shown: shareOf(current), wasGraded: sent !== null });
    }
    if (current?.detail === write.detail) this.note({ shownDetail: write.detail });
  }

  /** Tells the LMS of work that waits, unless that would harm a grade. */
  private async report(current: Shown | undefined): Promise<Outcome> {
    const { task, cell } = this;
    const { record } = this.known;
    const kept = { state: "SKIPPED", cause: "GRADE_KEPT" } as const;
    if (!cell.habits.countsAttempts) {
      return !cell.canRead || hadGrade(record) ? kept : this.send(current);
    }
    if (endangersEarlierAttempt(task, record)) return { state: "SKIPPED", cause: "LATE_ATTEMPT" };
    if (!current || current.score === null) return this.send(current);
    // Canvas reads a person's grade as being in the column's points, whatever maximum is beside it.
    const maximum = await cell.readMaximum();
    if (maximum) {
      return this.send(current, { given: (current.score * maximum) / current.maximum, maximum });
    }
    const asRead = { given: current.score, maximum: current.maximum };
    return (await showsOurs(cell, record, current)) ? this.send(current, asRead) : kept;
  }

  /** Sends a grade or its withdrawal, unless that might undo what a person did. */
  private async grade(current: Shown | undefined): Promise<Outcome> {
    const { task, cell } = this;
    const { record } = this.known;
    if (current?.isReplaced && task.kind === "GRADE") {
      return { state: "SKIPPED", cause: "WORK_REPLACED" };
    }
    const cause = await reasonToAsk(task, cell, record, current);
    if (cause) return this.conflict(cause, current);
    // Posting nothing keeps the record of an emptied cell, which may be an excusal.
    const isEmpty = cell.canRead ? shareOf(current) === null : !hadGrade(record);
    if (task.kind === "WITHDRAWAL" && isEmpty && (hadGrade(record) || !cell.canRead)) {
      return { state: "DELIVERED" };
    }
    return this.send(current);
  }

  private conflict(cause: Cause, result: Shown | undefined): Outcome {
    this.note({ edited: shareOf(result), editedDetail: result?.detail });
    return { state: "CONFLICT", cause, result };
  }

  private async send(current: Shown | undefined, standing?: Post["points"]): Promise<Outcome> {
    const { task, cell } = this;
    const { record } = this.known;
    const post = (isNewAttempt: boolean) =>
      this.post(planWrite(task, cell, record, { current, isNewAttempt, standing }), current);
    try {
      return await post(cell.habits.countsAttempts && needsAttempt(task, record));
    } catch (error) {
      if (!(error instanceof LmsError) || error.code !== "ATTEMPTS_EXHAUSTED") throw error;
      // Canvas counts the attempts before it stores anything.
      this.note({ attemptInDoubt: record.attemptInDoubt });
      const outcome = await post(false);
      return outcome.state === "DELIVERED"
        ? { ...outcome, cause: "SENT_WITHOUT_ATTEMPT" }
        : outcome;
    }
  }

  private async post(plan: Plan | undefined, current: Shown | undefined): Promise<Outcome> {
    const { app, task, cell } = this;
    if (!plan) return { state: "DELIVERED", cause: this.caveatIn(current) };
    const timestamp = nextTimestamp(app.now(), this.known.record, current);
    const intent = {
      postedAt: timestamp.getTime(),
      unconfirmed: plan.write,
      deliveryId: task.id,
      attemptInDoubt: plan.score.isNewAttempt || this.known.record.attemptInDoubt,
    };
    const record = { ...this.known.record, ...intent };
    if (!(await prepareToPost(app, task, this.known.within?.(record) ?? record)))
      return { state: "PENDING" };
    this.note(intent);
    try {
      await cell.write(
        { ...plan.score, timestamp },
        AbortSignal.timeout(app.settings.lmsTimeoutMs),
      );
    } catch (error) {
      if (error instanceof LmsError && !UNCERTAIN.has(error.code)) {
        this.note({ unconfirmed: undefined });
      }
      throw error;
    }
    return this.confirm(plan.write, current);
  }

  /** Whatever the LMS shows straight after our write is its own version of our grade. */
  private async confirm(write: Write, before: Shown | undefined): Promise<Outcome> {
    const isCheckable = write.share !== undefined && this.cell.canRead;
    const after = isCheckable ? await this.read() : undefined;
    const isUnmoved =
      !shows(after, write.share) && (after?.score ?? null) === (before?.score ?? null);
    if (write.detail !== undefined) {
      // The LMS may show a grade in its own way, and then shows the same grade so again.
      if (isUnmoved && this.known.record.sent !== write.share) {
        this.note({ unconfirmed: undefined });
        return { state: "FAILED", cause: "NOT_TAKEN" };
      }
      this.note({ shownDetail: after?.detail });
    }
    const isOverridden = isCheckable && isUnmoved && this.cell.habits.keepsOverrides;
    const shown = isCheckable && !isOverridden ? shareOf(after) : undefined;
    this.known.record = withWrite(this.known.record, write, shown);
    if (isOverridden) return this.conflict("OVERRIDDEN_IN_LMS", after);
    const isUnchecked = write.share !== undefined && !this.cell.canRead;
    return { state: "DELIVERED", cause: isUnchecked ? "SENT_UNCHECKED" : this.caveatIn(before) };
  }

  private caveatIn(shown: Shown | undefined): Cause | undefined {
    return this.task.kind === "GRADE" ? shown?.caveat : undefined;
  }
}
