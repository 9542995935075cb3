import { setTimeout as sleep } from "node:timers/promises";
import type { Request, RequestHandler, Response } from "express";
import { z } from "zod";
import type { Dialect } from "./dialect.js";
import { Refusal, refusing } from "./refusal.js";

type LtiService = "keys" | "token" | "lineItems" | "score" | "results" | "roster";
/** The LMS's own API reads with `api` and writes with `mark`. */
export type Service = LtiService | "api" | "mark" | "file" | "consent";

/** `timeout` never answers and changes nothing. `dropReply` takes effect, then cuts the socket. */
export type Fault = "timeout" | "throttle" | "error" | "dropReply";

export interface Call {
  service: Service;
  method: string;
  url: string;
  userId?: string;
  body: unknown;
  /** Absent until a reply has been sent. */
  status?: number;
}

export interface Reply {
  status?: number;
  type?: string;
  link?: string;
  headers?: Record<string, string>;
  body?: object | null;
}

export type ServiceHandler = (request: Request) => Reply | Promise<Reply>;

const namesUser = z.object({ userId: z.string() });
const RUNTIME_USER_AGENTS = ["", "node", "undici"];

/** The way in for every call from a tool's server: it is logged, throttled or made to fail. */
export class Traffic {
  readonly calls: Call[] = [];
  #inFlight = 0;

  constructor(
    private readonly dialect: Dialect,
    private readonly conditions: (call: Call) => { latencyMs: number; fault?: Fault },
  ) {}

  serve(service: Service, handle: ServiceHandler): RequestHandler {
    const refuse = this.dialect.refuse.bind(this.dialect);
    return refusing(refuse, async (request, response) => {
      const { latencyMs, fault } = this.conditions(this.#record(service, request, response));
      const crowded = this.#inFlight > this.dialect.concurrentCalls;
      if (latencyMs > 0) await sleep(latencyMs);

      if (fault === "timeout") return;
      if (fault === "error") throw new Refusal(500, "Internal Server Error");
      if (fault === "throttle" || crowded) {
        this.#throttle(response);
        return;
      }
      if (RUNTIME_USER_AGENTS.includes(request.get("user-agent") ?? "")) {
        throw new Refusal(403, "You have not provided a valid user agent");
      }
      const {
        status = 200,
        type = "application/json",
        link,
        headers,
        body,
      } = await handle(request);
      if (fault === "dropReply") {
        response.destroy();
        return;
      }
      if (link) response.set("Link", link);
      response
        .status(status)
        .type(type)
        .set(headers ?? {});
      response.end(body instanceof Uint8Array ? body : JSON.stringify(body));
    });
  }

  #record(service: Service, request: Request, response: Response): Call {
    const body: unknown = request.body;
    const queried = request.query.user_id;
    const userId = typeof queried === "string" ? queried : namesUser.safeParse(body).data?.userId;
    const call: Call = { service, method: request.method, url: request.originalUrl, userId, body };
    this.calls.push(call);
    this.#inFlight++;
    response.once("close", () => {
      this.#inFlight--;
      if (response.writableFinished) call.status = response.statusCode;
    });
    return call;
  }

  /** Older Canvas code throttles with a 403, which a tool must not take for a lack of rights. */
  #throttle(response: Response): void {
    if (this.dialect.name === "canvas") {
      response.status(403).set("X-Rate-Limit-Remaining", "0.0");
      response.type("text").send("403 Forbidden (Rate Limit Exceeded)\n");
    } else {
      response.set("Retry-After", "1").sendStatus(429);
    }
  }
}
