import { useChange } from "../api/queries.js";
import { UnpinModelDocument } from "../generated/graphql.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStaff } from "../staff/staff-context.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

const CAUSES = {
  EDITED: "was made for the question, scale or rubric as it stood before an edit",
  TEXT_REMOVED: "had learnt from an answer that was removed or erased",
  JUDGE_CHANGED: "relied on a judge that has been replaced or turned off",
  READER_ADDED:
    "was made without the reader, and so could give credit to a denial of the right answer",
};

/** Says that the version an instructor fixed in place is no longer in use, until they have seen it. */
export function LostPin({ question: { id: questionId, lostPin } }: QuestionProps) {
  const { may } = useStaff();
  const dismiss = useChange(UnpinModelDocument);
  if (!lostPin) return null;
  return (
    <div role="status">
      <Notice tone="caution">
        <p>
          Version {lostPin.model.number} of the model, which was fixed in place, is no longer in
          use. It {CAUSES[lostPin.cause]}. The model learns from new marks again.
        </p>
        {may("AUTHOR") && (
          <Button variant="quiet" onClick={() => dismiss.mutate({ questionId })}>
            Dismiss
          </Button>
        )}
        <ErrorNotice error={dismiss.error} />
      </Notice>
    </div>
  );
}
