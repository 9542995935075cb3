import { getOperationAST, OperationTypeNode, parse, type ExecutionResult } from "graphql";
import { createClient, type RequestParams } from "graphql-sse";
import { GRAPHQL_URL } from "../api/endpoint.js";

type Request = Omit<RequestParams, "operationName"> & { operationName?: string | null };

export function createFetcher(key: string) {
  const headers = { authorization: `Bearer ${key}` };
  const streams = createClient({ url: GRAPHQL_URL, headers, retryAttempts: 0 });

  return async ({ query, variables, operationName }: Request) => {
    const params = { query, variables, operationName: operationName ?? undefined };
    const operation = getOperationAST(parse(query), operationName)?.operation;
    if (operation === OperationTypeNode.SUBSCRIPTION) return streams.iterate(params);

    const response = await fetch(GRAPHQL_URL, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify(params),
    });
    return (await response.json()) as ExecutionResult;
  };
}
