import type { NextFunction, Request, RequestHandler, Response } from "express";
import { z } from "zod";

/** A request that the real platform would turn down, with the status that it would give. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(reason);
  }
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown, status: number): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Refusal(status, z.prettifyError(parsed.error));
  return parsed.data;
}

export function found<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Refusal(404, `Not Found: ${name} doesn't exist`);
  return value;
}

/** Wraps a handler so that its refusals are answered by `refuse`. Express 4 awaits nothing. */
export function refusing(
  refuse: (response: Response, refusal: Refusal) => void,
  handle: (request: Request, response: Response) => void | Promise<void>,
): RequestHandler {
  const run = async (request: Request, response: Response, next: NextFunction) => {
    try {
      await handle(request, response);
    } catch (error) {
      if (error instanceof Refusal) refuse(response, error);
      else next(error);
    }
  };
  return (request, response, next) => void run(request, response, next);
}

/** The OAuth 2.0 error form (RFC 6749, section 5.2). */
export function refuseAsJson(response: Response, refusal: Refusal): void {
  response.status(refusal.status).json({ error: refusal.message });
}
