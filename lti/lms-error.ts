/** Those that only an LMS's own API gives. */
export type CourseworkErrorCode =
  | "ACTIVITY_GONE"
  | "API_KEY_REFUSED"
  | "API_TOKEN_REFUSED"
  | "CANNOT_WITHDRAW"
  | "CAPABILITY_MISSING"
  | "CONSENT_NEEDED"
  | "LOCKED_IN_LMS"
  | "NOT_CONNECTED"
  | "NOT_MARKABLE"
  | "PLUGIN_MISSING"
  | "RUBRIC_MISMATCH"
  | "SCOPE_MISSING"
  | "STUDENTS_UNKNOWN"
  | "TEACHER_REFUSED";

export type LmsErrorCode =
  | CourseworkErrorCode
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
  | "OVERRIDDEN_IN_LMS"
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
  /** The reply was past the cap on size, so asking for less may work. */
  readonly isTooLarge: boolean;

  constructor(
    readonly code: LmsErrorCode,
    message: string,
    options: ErrorOptions & { retryAfterMs?: number; isTooLarge?: boolean } = {},
  ) {
    super(message, options);
    this.retryAfterMs = options.retryAfterMs;
    this.isTooLarge = options.isTooLarge ?? false;
  }
}
