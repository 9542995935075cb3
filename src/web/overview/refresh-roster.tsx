import { useChange } from "../api/queries.js";
import { RefreshRosterDocument } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";

export function RefreshRoster() {
  const assignmentId = useStaff().assignment.id;
  const roster = useChange(RefreshRosterDocument, () => announce("The class list is up to date."));
  return (
    <>
      <ErrorNotice error={roster.error} />
      <div>
        <Button
          variant="quiet"
          disabled={roster.isPending}
          onClick={() => roster.mutate({ assignmentId })}
        >
          Read the class list again from the course
        </Button>
      </div>
    </>
  );
}
