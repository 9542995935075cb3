import { setTimeout as sleep } from "node:timers/promises";
import LinkHeader from "http-link-header";
import type { z } from "zod";
import type { AccessTokens } from "./access-tokens.js";
import type { Call, Http, Reply } from "./http.js";
import { LmsError } from "./lms-error.js";
import type { Platform } from "./platform.js";
import { dialectOf } from "./platforms/index.js";
import { failure, parseReply, succeeded } from "./replies.js";

const MAX_PAGES = 2000;
export const BUDGET_PAUSE_MS = 1000;

/** Calls to one LMS's services, under one set of scopes. */
export class Service {
  constructor(
    private readonly http: Http,
    private readonly tokens: AccessTokens,
    readonly platform: Platform,
    readonly scopes: string[],
  ) {}

  /** Resolves only with a success. */
  async send(call: Call, purpose: "score" | "other" = "other"): Promise<Reply> {
    let reply = await this.sendWithToken(call);
    // An LMS may end a token early, and a refused call has changed nothing.
    if (reply.status === 401) reply = await this.sendWithToken(call);
    const dialect = dialectOf(this.platform);
    if (!succeeded(reply)) throw failure(reply, dialect.meaningOf(reply, purpose));
    if (dialect.isBudgetLow(reply)) await sleep(BUDGET_PAUSE_MS);
    return reply;
  }

  list<T>(url: string, accept: string, pageSchema: z.ZodType<T[]>): Promise<T[]> {
    return readPages(url, (page) => this.send({ url: page, accept }), pageSchema);
  }

  private async sendWithToken(call: Call): Promise<Reply> {
    const bearer = await this.tokens.get(this.platform, this.scopes);
    const reply = await this.http.send({ ...call, bearer });
    if (reply.status === 401) this.tokens.forget(this.platform, this.scopes, bearer);
    return reply;
  }
}

/** Every page of a list, or an error: a list that was cut short would look complete. */
export async function readPages<T>(
  url: string,
  get: (url: string) => Promise<Reply>,
  pageSchema: z.ZodType<T[]>,
): Promise<T[]> {
  const pages: T[][] = [];
  const visited = new Set<string>();
  for (let next: string | undefined = url; next !== undefined;) {
    if (visited.has(next) || visited.size === MAX_PAGES) {
      throw new LmsError("BAD_REPLY", "The LMS's list has no last page.");
    }
    visited.add(next);
    const reply = await get(next);
    pages.push(parseReply(reply, pageSchema));
    next = nextPage(reply, new URL(url).origin);
  }
  return pages.flat();
}

/** The `next` link, which is followed as it stands, and only where our token may go. */
function nextPage(reply: Reply, origin: string): string | undefined {
  const header = [reply.headers.link ?? []].flat().join(", ");
  let next: URL | undefined;
  try {
    const [link] = LinkHeader.parse(header).rel("next");
    next = link && new URL(link.uri, reply.url);
  } catch (cause) {
    throw new LmsError("BAD_REPLY", "The LMS's Link header cannot be read.", { cause });
  }
  if (next && next.origin !== origin) {
    throw new LmsError("BAD_REPLY", `The LMS's next page is on another site, ${next.origin}.`);
  }
  return next?.href;
}
