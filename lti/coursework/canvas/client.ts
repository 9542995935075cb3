// Canvas's REST API, as one teacher: doc/api/pagination.md and throttling.md.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Call, Http, Reply } from "../../http.js";
import { LmsError, type LmsErrorCode } from "../../lms-error.js";
import { canvas } from "../../platforms/canvas.js";
import { failure, parseReply, succeeded } from "../../replies.js";
import { BUDGET_PAUSE_MS, readPages } from "../../service.js";
import type { LmsFile } from "../coursework.js";

/** A read that is throttled waits a little longer each time. A write goes back to its queue. */
const THROTTLED_READS = 4;

export interface Bearer {
  get(): Promise<string>;
  /** Another, in place of one that has expired. */
  renew(refused: string): Promise<string>;
}

type Query = Record<string, string | string[] | undefined>;

/** Canvas asks for a sign-in only when the token is at fault, and not the teacher's rights. */
const isTokenRefused = ({ status, headers, text }: Reply) =>
  status === 401 && headers["www-authenticate"] !== undefined && !/insufficient scopes/i.test(text);

function meaningOf(reply: Reply): LmsErrorCode | undefined {
  const { status, text } = reply;
  if (/rate limit exceeded/i.test(text)) return "THROTTLED";
  if (/insufficient scopes/i.test(text)) return "SCOPE_MISSING";
  // It has just been renewed, so another process has renewed it again.
  if (isTokenRefused(reply)) return "LMS_ERROR";
  if (status === 404) return "ACTIVITY_GONE";
  if (/invalid assignment ids/.test(text)) return "UNPUBLISHED";
  return status === 401 || (status === 403 && text.startsWith("{")) ? "TEACHER_REFUSED" : undefined;
}

export class CanvasClient {
  constructor(
    private readonly http: Http,
    private readonly site: string,
    /** The course's LTI context id. */
    private readonly contextId: string,
    private readonly bearer: Bearer,
  ) {}

  async get<T>(path: string, query: Query, schema: z.ZodType<T>): Promise<T> {
    return parseReply(await this.read({ url: this.urlOf(path, query) }), schema);
  }

  list<T>(path: string, query: Query, item: z.ZodType<T>): Promise<T[]> {
    const first = this.urlOf(path, { ...query, per_page: "100" });
    return readPages(first, (url) => this.read({ url }), z.array(item));
  }

  async put(path: string, body: object, signal: AbortSignal): Promise<void> {
    const text = JSON.stringify(body);
    const url = this.urlOf(path, {});
    await this.send({ url, signal, body: { type: "application/json", text, method: "PUT" } });
  }

  /** A file's URL may carry its own permission. The token goes to no other site. */
  async download({ url }: LmsFile): Promise<Uint8Array> {
    const call = { url, accept: "*/*", isFile: true };
    const needsToken = url.startsWith(`${this.site}/`) && !/[?&]verifier=/.test(url);
    const reply = await (needsToken ? this.withToken(call) : this.http.send(call));
    if (reply.status === 404) throw failure(reply, "NOT_FOUND");
    if (!succeeded(reply)) throw failure(reply, meaningOf(reply));
    if (new URL(reply.url).pathname.startsWith("/login")) {
      throw new LmsError("TEACHER_REFUSED", "Canvas asked for a sign-in in place of a file.");
    }
    return reply.bytes;
  }

  private urlOf(path: string, query: Query): string {
    const course = `lti_context_id:${encodeURIComponent(this.contextId)}`;
    const url = new URL(`${this.site}/api/v1/courses/${course}/${path}`);
    for (const [name, value] of Object.entries(query)) {
      if (typeof value === "string") url.searchParams.set(name, value);
      else for (const each of value ?? []) url.searchParams.append(`${name}[]`, each);
    }
    return url.href;
  }

  private async read(call: Call): Promise<Reply> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.send(call);
      } catch (error) {
        const isThrottled = error instanceof LmsError && error.code === "THROTTLED";
        if (!isThrottled || tries === THROTTLED_READS) throw error;
        await sleep(tries * BUDGET_PAUSE_MS);
      }
    }
  }

  private async send(call: Call): Promise<Reply> {
    const reply = await this.withToken(call);
    if (!succeeded(reply)) throw failure(reply, meaningOf(reply));
    if (canvas.isBudgetLow(reply)) await sleep(BUDGET_PAUSE_MS);
    return reply;
  }

  private async withToken(call: Call): Promise<Reply> {
    // Ids may be too large for JSON's numbers.
    const accept = call.accept ?? "application/json+canvas-string-ids";
    const bearer = await this.bearer.get();
    const reply = await this.http.send({ ...call, accept, bearer });
    if (!isTokenRefused(reply)) return reply;
    return this.http.send({ ...call, accept, bearer: await this.bearer.renew(bearer) });
  }
}

/** Canvas drops `include[]` without a word, unless the key allows it. */
export function included<T>(value: T | undefined): T {
  if (value !== undefined) return value;
  throw new LmsError("SCOPE_MISSING", "The developer key does not allow include parameters.");
}
