import type { IncomingHttpHeaders } from "node:http";
import { Agent, errors, Pool, ProxyAgent, request } from "undici";
import type { AddressPolicy } from "./address-policy.js";
import { LmsError } from "./lms-error.js";

/** Room for a roster of tens of thousands, which Moodle sends in one piece. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;
const MAX_REDIRECTS = 3;
/** Canvas passes a download through its file domain, its file service and a CDN. */
const MAX_FILE_REDIRECTS = 6;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Call {
  url: string;
  accept?: string;
  bearer?: string;
  /** For a POST, which is never redirected. */
  headers?: Record<string, string>;
  /** Makes the call a POST, unless it names another method. */
  body?: { type: string; text: string; method?: "PUT" | "DELETE" };
  isFile?: boolean;
  /** Ends the call sooner than the timeout would. */
  signal?: AbortSignal;
}

export interface Reply {
  url: string;
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  bytes: Uint8Array;
}

interface HttpOptions {
  policy: AddressPolicy;
  /** Undefined stands for a direct connection. */
  proxyFor?: (url: URL) => URL | undefined;
  userAgent: string;
  timeoutMs: number;
}

/** The one way out to an LMS: every call has a timeout, a size cap, a User-Agent and an address check. */
export class Http {
  private readonly agent: Agent;

  constructor(private readonly options: HttpOptions) {
    const capped = (origin: string | URL, how: Pool.Options) =>
      new Pool(origin, { ...how, maxResponseSize: MAX_REPLY_BYTES });
    this.agent = new Agent({
      factory(origin) {
        const url = new URL(origin);
        const proxy = options.proxyFor?.(url);
        // Squid's default rules allow a tunnel only to port 443, so plain HTTP is forwarded.
        if (proxy) return new ProxyAgent({ uri: proxy.href, proxyTunnel: false, factory: capped });
        return capped(origin, { connect: { lookup: options.policy.lookupFor(url.protocol) } });
      },
    });
  }

  /** Resolves with any status. Only a GET follows redirects, and a token stays with its origin. */
  async send(call: Call): Promise<Reply> {
    const timeout = AbortSignal.timeout(this.options.timeoutMs);
    const signal = call.signal ? AbortSignal.any([call.signal, timeout]) : timeout;
    let url = parseUrl(call.url);
    const { origin } = url;
    const most = call.isFile ? MAX_FILE_REDIRECTS : MAX_REDIRECTS;
    for (let redirects = 0; ; redirects++) {
      const bearer = url.origin === origin ? call.bearer : undefined;
      const reply = await this.sendOnce(url, { ...call, bearer, signal });
      const { location } = reply.headers;
      const follows = !call.body && REDIRECTS.has(reply.status) && redirects < most;
      if (!follows || typeof location !== "string") return reply;
      url = parseUrl(location, url);
    }
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async sendOnce(url: URL, call: Call): Promise<Reply> {
    const { accept, bearer, body, signal } = call;
    const { policy, proxyFor } = this.options;
    const proxy = proxyFor?.(url);
    if (proxy) await policy.checkProxied(url);
    else policy.checkUrl(url);
    try {
      const response = await request(url, {
        dispatcher: this.agent,
        method: body ? (body.method ?? "POST") : "GET",
        body: body?.text,
        signal,
        headers: {
          ...call.headers,
          "user-agent": this.options.userAgent,
          accept: accept ?? "application/json",
          authorization: bearer && `Bearer ${bearer}`,
          "content-type": body?.type,
        },
      });
      const { statusCode: status, headers } = response;
      const bytes = await response.body.bytes();
      return { url: url.href, status, headers, bytes, text: new TextDecoder().decode(bytes) };
    } catch (cause) {
      if (cause instanceof LmsError) throw cause;
      if (signal?.aborted) throw new LmsError("TIMEOUT", `${url.host} did not answer in time.`);
      if (cause instanceof errors.ResponseExceededMaxSizeError) {
        const problem = `${url.host} sent more than ${MAX_REPLY_BYTES} bytes.`;
        throw new LmsError("BAD_REPLY", problem, { isTooLarge: true });
      }
      const { code, message } = cause as NodeJS.ErrnoException;
      if (proxy) {
        const problem = `The call to ${url.host} through the proxy ${proxy.host} failed`;
        throw new LmsError("UNREACHABLE", `${problem}: ${message || String(code)}.`, { cause });
      }
      const reason = code ?? String(cause);
      throw new LmsError("UNREACHABLE", `The call to ${url.host} failed (${reason}).`, { cause });
    }
  }
}

function parseUrl(text: string, base?: URL): URL {
  if (URL.canParse(text, base?.href)) return new URL(text, base);
  throw new LmsError("BAD_REPLY", "The LMS gave an address that is not a URL.");
}
