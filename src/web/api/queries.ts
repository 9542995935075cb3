import { QueryClient, queryOptions, useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { hasCode, isRetryable } from "./api-error.js";
import { request, type Operation } from "./request.js";

const MAX_RETRIES = 2;

export function retryBriefly(failures: number, error: Error): boolean {
  return isRetryable(error) && !hasCode(error, "UNAUTHENTICATED") && failures < MAX_RETRIES;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // A request made offline fails with a message, instead of waiting in silence.
    queries: { networkMode: "always", retry: retryBriefly, refetchOnReconnect: true },
    mutations: { networkMode: "always" },
  },
});

export function queryOf<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
) {
  return queryOptions({
    queryKey: [operation.toString(), variables],
    queryFn: () => request(operation, variables),
  });
}

/** Reads again whatever is on screen, and marks the rest as stale. */
export function reloadQueries(): Promise<void> {
  return queryClient.invalidateQueries();
}

/** A query that never loaded would throw its old error whenever it is next shown, without asking again. */
export function forgetFailures(): void {
  queryClient.removeQueries({
    type: "inactive",
    predicate: ({ state }) => state.status === "error" && state.data === undefined,
  });
}

/** A query's data. The nearest `Boundary` shows the wait, or the failure. */
export function useData<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  options: { refetchInterval?: number; gcTime?: number } = {},
): Data {
  return useSuspenseQuery({ ...queryOf(operation, variables), ...options }).data;
}

/** An operation that runs when asked, and changes nothing that the page shows. */
export function useRequest<Data, Variables>(operation: Operation<Data, Variables>) {
  return useMutation({ mutationFn: (variables: Variables) => request(operation, variables) });
}

/** A mutation that is pending until the page shows its effect. */
export function useChange<Data, Variables>(
  operation: Operation<Data, Variables>,
  onDone?: (data: Data) => void,
) {
  return useMutation({
    mutationFn: (variables: Variables) => request(operation, variables),
    onSuccess: async (data) => {
      await reloadQueries();
      onDone?.(data);
    },
  });
}
