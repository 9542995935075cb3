import { useChange } from "../api/queries.js";
import {
  RestoreGradeDocument,
  WithdrawGradeDocument,
  type SubmissionDetailFragment,
} from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";

export function Withdrawal({
  submission: { id, state, replaced },
}: {
  submission: SubmissionDetailFragment;
}) {
  const withdraw = useChange(WithdrawGradeDocument);
  const restore = useChange(RestoreGradeDocument);
  if (state !== "GRADED" && (state !== "WITHDRAWN" || replaced)) return null;
  const action = state === "GRADED" ? withdraw : restore;

  return (
    <div className="stack tight">
      <div className="row">
        <Button disabled={action.isPending} onClick={() => action.mutate({ submissionId: id })}>
          {state === "GRADED" ? "Withdraw the grade" : "Restore the grade"}
        </Button>
        {state === "GRADED" && (
          <p className="small muted">
            Takes it from the student and the gradebook, until you restore it or mark again. No
            other attempt takes its place.
          </p>
        )}
      </div>
      <ErrorNotice error={action.error} />
    </div>
  );
}
