import type { GraphQLFormattedError } from "graphql";

/** A refusal by the server, or a failure to reach it. The message tells the person what to do. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly code: string,
    message: string,
    readonly retryable: boolean,
  ) {
    super(message);
  }

  static unreachable(): ApiError {
    const message = "Comarker cannot be reached. Check your connection, then try again.";
    return new ApiError("UNREACHABLE", message, true);
  }

  static linkEnded(): ApiError {
    const message = "This link has ended. Ask whoever runs Comarker for a new one.";
    return new ApiError("UNAUTHENTICATED", message, false);
  }

  static from({ message, extensions = {} }: GraphQLFormattedError): ApiError {
    const code = String(extensions.code);
    if (code === "UNAUTHENTICATED") {
      const advice = "Your session has ended. Open this activity from your course in a new tab.";
      return new ApiError(code, advice, true);
    }
    return new ApiError(code, message, extensions.retryable === true);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}

export function isRetryable(error: unknown): boolean {
  return error instanceof ApiError && error.retryable;
}

/** For a lookup that the schema lets be null. */
export function found<Thing>(thing: Thing | null): Thing {
  if (thing !== null) return thing;
  const message = "This is no longer here. Open the activity again from your course.";
  throw new ApiError("NOT_FOUND", message, false);
}
