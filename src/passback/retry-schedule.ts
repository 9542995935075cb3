import type { Cause } from "./causes.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60 * 60 * 1000;
/** About a week of hourly attempts. */
const MAX_ATTEMPTS = 180;
/** Moodle reports a locked grade as a server error, so only its recurrence tells it from one. */
const MAX_LOCKED_REPEATS = 5;

/** Token and address problems count too: an administrator's fix should not need a retry per grade. */
const PASSING = new Set<Cause>([
  "ADDRESS_REFUSED",
  "BAD_REPLY",
  "COLUMN_PENDING",
  "GRADE_LOCKED",
  "INTERNAL_ERROR",
  "KEYS_UNREACHABLE",
  "LMS_ERROR",
  "STALE_TIMESTAMP",
  "THROTTLED",
  "TIMEOUT",
  "TOKEN_REFUSED",
  "UNREACHABLE",
]);

interface Failure {
  cause: Cause;
  /** The attempts so far, and how many in a row had this cause. Both count this one. */
  attempts: number;
  repeats: number;
  retryAfterMs?: number;
}

/** How long to wait before trying again, or null to stop and show the instructor. */
export function retryDelay(
  { cause, attempts, repeats, retryAfterMs = 0 }: Failure,
  chance: number,
) {
  if (!PASSING.has(cause) || attempts >= MAX_ATTEMPTS) return null;
  if (cause === "GRADE_LOCKED" && repeats >= MAX_LOCKED_REPEATS) return null;
  const wait = Math.max(FIRST_WAIT_MS * 2 ** (attempts - 1), retryAfterMs);
  // The spread keeps a class whose grades failed together from coming back together.
  return Math.min(wait, LONGEST_WAIT_MS) * (1 + chance / 4);
}
