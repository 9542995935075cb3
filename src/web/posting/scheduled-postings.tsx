import { found } from "../api/api-error.js";
import { useChange, useData } from "../api/queries.js";
import { CancelPostingDocument, ScheduledPostingsDocument } from "../generated/graphql.js";
import { POLL_MS } from "../staff/polling.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatTime } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

export function ScheduledPostings() {
  const { id } = useStaff().assignment;
  const data = useData(ScheduledPostingsDocument, { id }, { refetchInterval: POLL_MS });
  const cancel = useChange(CancelPostingDocument, () => announce("It is called off."));

  return (
    <>
      {found(data.assignment).scheduledPostings.map(({ id, posts, at, group, submissionIds }) => {
        const selected =
          submissionIds.length > 0 && countOf(submissionIds.length, "selected submission");
        return (
          <Notice key={id}>
            <div className="row">
              <span>
                The {posts ? "drafts" : "grades"} of{" "}
                <bdi>{selected || (group?.label ?? "the whole class")}</bdi> will be{" "}
                {posts ? "posted" : "unposted"} on {formatTime(at)}.
              </span>
              <Button
                variant="quiet"
                disabled={cancel.isPending}
                onClick={() => cancel.mutate({ id })}
              >
                Call it off
              </Button>
            </div>
          </Notice>
        );
      })}
      <ErrorNotice error={cancel.error} />
    </>
  );
}
