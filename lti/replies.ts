import { z } from "zod";
import type { Reply } from "./http.js";
import { LmsError, type LmsErrorCode } from "./lms-error.js";

const QUOTED_CHARACTERS = 300;

export function succeeded({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

export function jsonOf({ text }: Reply): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseReply<T>(reply: Reply, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(jsonOf(reply));
  if (parsed.success) return parsed.data;
  const { origin, pathname } = new URL(reply.url);
  const problem = z.prettifyError(parsed.error).slice(0, QUOTED_CHARACTERS);
  throw new LmsError(
    "BAD_REPLY",
    `${origin}${pathname} did not answer in the form that it should. ${problem}`,
  );
}

/** What a failed reply means on any LMS. */
export function meaningOf(reply: Reply): LmsErrorCode {
  const { status } = reply;
  if (status === 429) return "THROTTLED";
  if (status >= 500 || status === 408) return "LMS_ERROR";
  if (status === 401) return "NOT_AUTHORIZED";
  // LTI services answer in JSON. A page comes from a proxy, a sign-in screen or maintenance mode.
  if (status < 400 || (reply.text !== "" && jsonOf(reply) === undefined)) return "BAD_REPLY";
  if (status === 403) return "NOT_AUTHORIZED";
  if (status === 404 || status === 410) return "NOT_FOUND";
  return status === 409 ? "STALE_TIMESTAMP" : "REFUSED";
}

/** The error for a failed reply, quoting the LMS's own words unless they are a whole page. */
export function failure(reply: Reply, code: LmsErrorCode = meaningOf(reply)): LmsError {
  const words = reply.text.trim().startsWith("<") ? "" : reply.text.slice(0, QUOTED_CHARACTERS);
  const seconds = Number(reply.headers["retry-after"]);
  const message = `${new URL(reply.url).host} answered ${reply.status}. ${words}`.trim();
  return new LmsError(code, message, { retryAfterMs: seconds > 0 ? seconds * 1000 : undefined });
}
