import { useRequest } from "../api/queries.js";
import { IdentifyWriterDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";

/** For an answer with a concern, under anonymous marking. */
export function IdentifyWriter({ answerId }: { answerId: string }) {
  const { mutate, data, error, isPending } = useRequest(IdentifyWriterDocument);
  const writer = data?.identifyWriter;
  return (
    <div className="stack tight">
      <div className="row">
        <Button disabled={isPending || writer !== undefined} onClick={() => mutate({ answerId })}>
          Show who may be at risk
        </Button>
        <p role="status">
          {writer ? (
            <strong dir="auto">{writer.name ?? `User ${writer.externalId} of your LMS`}</strong>
          ) : (
            <span className="small muted">The audit trail records that you looked.</span>
          )}
        </p>
      </div>
      <ErrorNotice error={error} />
    </div>
  );
}
