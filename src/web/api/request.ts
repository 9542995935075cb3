import type { FormattedExecutionResult } from "graphql";
import { sessionHeaders } from "../frame/session.js";
import type { TypedDocumentString } from "../generated/graphql.js";
import { ApiError } from "./api-error.js";
import { GRAPHQL_URL } from "./endpoint.js";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** Runs one query or mutation. Every failure is an `ApiError`. */
export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  let result: FormattedExecutionResult<Data>;
  try {
    const response = await fetch(GRAPHQL_URL, {
      method: "POST",
      headers: { "content-type": "application/json", ...sessionHeaders() },
      body: JSON.stringify({ query: operation.toString(), variables }),
    });
    result = (await response.json()) as FormattedExecutionResult<Data>;
  } catch {
    // The network is down, or a proxy answered with a page of its own.
    throw ApiError.unreachable();
  }

  const [error] = result.errors ?? [];
  if (error) throw ApiError.from(error);
  if (!result.data) throw ApiError.unreachable();
  return result.data;
}
