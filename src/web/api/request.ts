import type { FormattedExecutionResult } from "graphql";
import { isOpenedByLink, sessionHeaders, sessionRefused } from "../frame/session.js";
import type { TypedDocumentString } from "../generated/graphql.js";
import { ApiError } from "./api-error.js";
import { GRAPHQL_URL } from "./endpoint.js";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** A request that hangs would hold up all that waits behind it. */
const PATIENCE_MS = 120_000;
const SLOWEST_BYTES_PER_MS = 10;
/** For a write that is quick, and safe to send twice. */
export const BRIEF_PATIENCE_MS = 15_000;

/** Runs one query or mutation. Every failure is an `ApiError`. */
export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  patienceMs = PATIENCE_MS,
): Promise<Data> {
  const headers = sessionHeaders();
  const body = JSON.stringify({ query: operation.toString(), variables });
  let result: FormattedExecutionResult<Data>;
  try {
    const response = await fetch(GRAPHQL_URL, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      signal: AbortSignal.timeout(Math.round(patienceMs + body.length / SLOWEST_BYTES_PER_MS)),
    });
    result = (await response.json()) as FormattedExecutionResult<Data>;
  } catch {
    // The network is down, or a proxy answered with a page of its own.
    throw ApiError.unreachable();
  }

  const [error] = result.errors ?? [];
  if (error?.extensions?.code === "UNAUTHENTICATED") {
    if (isOpenedByLink()) throw ApiError.linkEnded();
    sessionRefused(headers);
  }
  if (error) throw ApiError.from(error);
  if (!result.data) throw ApiError.unreachable();
  return result.data;
}
