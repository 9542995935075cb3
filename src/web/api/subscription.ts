import { createClient } from "graphql-sse";
import { useEffect, useEffectEvent } from "react";
import { sessionHeaders } from "../frame/session.js";
import { GRAPHQL_URL } from "./endpoint.js";
import type { Operation } from "./request.js";

const client = createClient({ url: GRAPHQL_URL, headers: sessionHeaders });

/**
 * Calls `onEvent` with each result for the thing that `id` names. The client reconnects for a
 * while; callers also poll slowly, since some proxies hold a stream back without closing it.
 */
export function useSubscription<Data>(
  operation: Operation<Data, { id: string }>,
  id: string | undefined,
  onEvent: (data: Data) => void,
): void {
  const handleEvent = useEffectEvent(onEvent);

  useEffect(() => {
    if (id === undefined) return;
    return client.subscribe<Data>(
      { query: operation.toString(), variables: { id } },
      {
        next: ({ data }) => {
          if (data) handleEvent(data);
        },
        error: (error) => console.warn("Live updates have stopped.", error),
        complete: () => undefined,
      },
    );
  }, [operation, id]);
}
