import { QueryErrorResetBoundary } from "@tanstack/react-query";
import { Suspense, type ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { ApiError } from "../api/api-error.js";
import { forgetFailures } from "../api/queries.js";
import { Button } from "./button.js";
import { Notice } from "./notice.js";

export function Loading() {
  return (
    <p role="status" className="muted">
      Loading…
    </p>
  );
}

function Failure({ error, resetErrorBoundary }: FallbackProps) {
  if (!(error instanceof ApiError)) {
    // Most often the server was upgraded, and the script that this page asked for is gone.
    return (
      <Notice tone="bad">
        <p>This part of the page could not be shown.</p>
        <Button variant="quiet" onClick={() => location.reload()}>
          Reload
        </Button>
      </Notice>
    );
  }
  return (
    <Notice tone="bad">
      <p>{error.message}</p>
      {error.retryable && (
        <Button variant="quiet" onClick={() => resetErrorBoundary()}>
          Load again
        </Button>
      )}
    </Notice>
  );
}

/** Stands in for its children while they load, and when they fail. */
export function Boundary({ children }: { children: ReactNode }) {
  return (
    <QueryErrorResetBoundary>
      {({ reset }) => (
        <ErrorBoundary
          onReset={() => {
            forgetFailures();
            reset();
          }}
          FallbackComponent={Failure}
        >
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </ErrorBoundary>
      )}
    </QueryErrorResetBoundary>
  );
}
