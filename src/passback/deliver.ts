import { setTimeout as sleep } from "node:timers/promises";
import { LmsError } from "../../lti/lms-error.js";
import type { Needs } from "../runtime/runtime.js";
import {
  isInDoubt,
  pointsOf,
  shareOf,
  type StoredRecord,
  storedRecordSchema,
} from "./cell-record.js";
import { CellUpdate, type Outcome } from "./cell-update.js";
import type { Destination } from "./destination.js";
import { type Ending, release, type Task } from "./leases.js";
import { updateParts } from "./parts.js";
import { retryDelay } from "./retry-schedule.js";

/** A throttled call keeps its place for this long, so that fewer are made at once. */
const THROTTLED_PAUSE_MS = 500;

/** Makes one attempt at a leased delivery, and stores how it went. */
export async function deliver(
  app: Needs<"db" | "settings" | "log" | "metrics" | "now">,
  destination: Destination,
  task: Task,
): Promise<void> {
  const known = { record: storedRecordSchema.parse(task.record) };
  const outcome = await attempt(app, destination, task, known).catch((error: unknown) =>
    outcomeOf(app, task, error),
  );
  const cause = "cause" in outcome ? outcome.cause : null;
  if (outcome.state === "FAILED") app.metrics.deliveryFailures.inc({ cause: outcome.cause });
  // The LMS may still be working on a post that timed out, and must finish before we look.
  const isInFlight = cause === "TIMEOUT" && isInDoubt(known.record);
  const restsUntil = isInFlight ? new Date(app.now().getTime() + app.settings.lmsTimeoutMs) : null;
  await release(app, task, { ...known, restsUntil }, await endingOf(app, task, outcome));
  if (cause === "THROTTLED") await sleep(THROTTLED_PAUSE_MS);
}

async function attempt(
  app: Needs<"db" | "settings" | "now">,
  destination: Destination,
  task: Task,
  known: { record: StoredRecord },
): Promise<Outcome> {
  if (task.kind === "GRADE" && task.maxPoints === 0)
    return { state: "SKIPPED", cause: "NOTHING_TO_GRADE" };
  const cell = await destination.open(task);
  if (typeof cell === "string") return { state: "FAILED", cause: cell };
  if (Array.isArray(cell)) return updateParts(app, task, cell, known);
  if ("skipped" in cell) return { state: "SKIPPED", cause: cell.skipped };
  return new CellUpdate(app, task, cell, known).run();
}

function outcomeOf(app: Needs<"log">, task: Task, error: unknown): Outcome {
  if (!(error instanceof LmsError)) {
    app.log.error({ err: error, deliveryId: task.id }, "A delivery failed");
    return { state: "FAILED", cause: "INTERNAL_ERROR" };
  }
  // The LMS has the last word: a roster may be stale, and Canvas may grade its test student.
  if (error.code === "NOT_GRADABLE" && (task.isPreview || task.hasLeft)) {
    return { state: "SKIPPED", cause: task.isPreview ? "PREVIEW" : "NOT_ENROLLED" };
  }
  app.log.warn(
    { deliveryId: task.id, cause: error.code, reason: error.message },
    "The LMS did not take a grade",
  );
  return { state: "FAILED", cause: error.code, retryAfterMs: error.retryAfterMs };
}

async function endingOf(app: Needs<"db" | "now">, task: Task, outcome: Outcome): Promise<Ending> {
  const ended = {
    state: outcome.state,
    cause: null,
    repeats: 0,
    lmsPoints: null,
    nextAttemptAt: null,
  };
  switch (outcome.state) {
    case "DELIVERED":
      return { ...ended, cause: outcome.cause ?? null };
    case "PENDING":
      return { ...ended, nextAttemptAt: app.now() };
    case "SKIPPED":
      return { ...ended, cause: outcome.cause };
    case "CONFLICT":
      return {
        ...ended,
        cause: outcome.cause,
        lmsPoints: await inOurPoints(app, task, shareOf(outcome.result)),
      };
    case "FAILED": {
      const { cause } = outcome;
      const repeats = cause === task.cause ? task.repeats + 1 : 1;
      const wait = retryDelay({ ...outcome, repeats, attempts: task.attempts + 1 }, Math.random());
      if (wait === null) return { ...ended, cause, repeats };
      const nextAttemptAt = new Date(app.now().getTime() + wait);
      return { ...ended, cause, repeats, state: "RETRYING", nextAttemptAt };
    }
  }
}

/** A withdrawal has no maximum of its own, and takes that of the grade that it withdraws. */
async function inOurPoints(
  app: Needs<"db">,
  task: Task,
  share: number | null,
): Promise<number | null> {
  const { maxPoints } =
    task.maxPoints === null
      ? ((await app.db.grade.findFirst({
          where: { submissionId: task.submissionId },
          orderBy: { id: "desc" },
        })) ?? task)
      : task;
  return share === null || maxPoints === null ? null : pointsOf(share, maxPoints);
}
