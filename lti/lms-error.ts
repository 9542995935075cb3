export type LmsErrorCode =
  | "ADDRESS_REFUSED"
  | "ATTEMPTS_EXHAUSTED"
  | "BAD_REPLY"
  | "COURSE_ENDED"
  | "GRADE_LOCKED"
  | "KEYS_UNREACHABLE"
  | "LMS_ERROR"
  | "NOT_AUTHORIZED"
  | "NOT_FOUND"
  | "NOT_GRADABLE"
  | "REFUSED"
  | "STALE_TIMESTAMP"
  | "THROTTLED"
  | "TIMEOUT"
  | "TOKEN_REFUSED"
  | "UNPUBLISHED"
  | "UNREACHABLE";

/** A call to an LMS that failed. The code gives the meaning, and the message what was seen. */
export class LmsError extends Error {
  override readonly name = "LmsError";
  /** How long the LMS asked us to wait. */
  readonly retryAfterMs?: number;

  constructor(
    readonly code: LmsErrorCode,
    message: string,
    options: ErrorOptions & { retryAfterMs?: number } = {},
  ) {
    super(message, options);
    this.retryAfterMs = options.retryAfterMs;
  }
}
