import type { Request, RequestHandler } from "express";
import type { ExecutionResult } from "graphql";
import { createHandler } from "graphql-sse/lib/use/express";
import { authenticate, type Principal } from "../access/principal.js";
import type { WithEngine } from "../engine/engine.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import { handle } from "../runtime/requests.js";
import type { Runtime } from "../runtime/runtime.js";
import { callerOf, tokenOf } from "./admission.js";
import { type Context, createContext } from "./context.js";
import { formatError } from "./errors.js";
import { schema } from "./schema.js";

/** Serves requests that accept only `text/event-stream`, one operation to a connection. */
export function streams(app: Runtime & WithEngine): RequestHandler {
  const openStreams = new Map<string, number>();
  const countStream = (caller: string, change: number) => {
    const count = (openStreams.get(caller) ?? 0) + change;
    checkLimit("openSubscriptions", count, "open subscriptions");
    if (count > 0) openStreams.set(caller, count);
    else openStreams.delete(caller);
  };

  const serve = createHandler<Context & Record<PropertyKey, unknown>>({
    schema,
    context: ({ raw }) => ({ ...streamContext(app, raw) }),
    onNext: (context, _request, result) => {
      const format = (error: unknown) => formatError(app, error);
      const formatted = context.budget.refusalAs(format) ?? {
        ...result,
        errors: result.errors?.map(format),
      };
      // graphql-sse only serialises the errors, though its type asks for GraphQLError objects.
      return formatted as ExecutionResult;
    },
  });

  return handle(async (request, response, next) => {
    if (request.get("Accept") !== "text/event-stream") {
      next();
      return;
    }
    const { id } = callerOf(request);
    countStream(id, 1);
    response.once("close", () => countStream(id, -1));
    // Without this, nginx holds events back until its buffer fills.
    response.set("X-Accel-Buffering", "no");
    await serve(request, response);
  });
}

function streamContext(app: Runtime & WithEngine, request: Request): Context {
  const closed = new AbortController();
  request.res?.once("close", () => closed.abort());
  const rightsOf = ({ permissions, limits }: Principal) => JSON.stringify([...permissions, limits]);
  // A stream keeps the rights that it opened with, so it ends when those change.
  const stillAllowed = () =>
    authenticate(app, tokenOf(request)).then(
      (now) => rightsOf(now) === rightsOf(callerOf(request)),
      (error: unknown) => {
        if (error instanceof AppError) return false;
        throw error;
      },
    );
  return {
    ...createContext(app, callerOf(request)),
    stream: { closed: closed.signal, stillAllowed },
  };
}
