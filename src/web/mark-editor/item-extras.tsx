import { oneLine } from "../../markup/plain-text.js";
import { InlineAnswer } from "../text/answer-text.js";
import { Button } from "../ui/button.js";
import { evidenceFor, withEvidence } from "./annotating.js";
import type { Editing } from "./editing.js";
import { focusSave } from "./focus-save.js";

interface Props {
  editing: Editing;
  id: string;
  /** The item's words. */
  name: string;
}

/** The passage that the student will be shown beside an item. */
export function Evidence({ editing: { answer, question, values, change }, id, name }: Props) {
  const passage = evidenceFor(values, id);
  if (!passage) return null;
  return (
    <div className="evidence small muted">
      <q className="excerpt one-line">
        <InlineAnswer lang={question.language}>
          {answer.text.slice(passage.start, passage.end)}
        </InlineAnswer>
      </q>
      <Button
        variant="quiet"
        aria-label={`Remove the quotation for “${oneLine(name)}”`}
        title="Remove the quotation"
        onClick={(event) => {
          focusSave(event);
          change(withEvidence(values, id, null));
        }}
      >
        ×
      </Button>
    </div>
  );
}

export function RemarkButton({ editing, id, name }: Props) {
  return (
    <Button
      variant="quiet"
      aria-label={`Comment on “${oneLine(name)}”`}
      title="Comment on this item"
      onClick={() => editing.remark({ itemId: id, passage: null })}
    >
      <svg viewBox="0 0 16 16" width="16" height="16" fill="none" stroke="currentColor" aria-hidden>
        <path d="M2 2.5h12v8H7l-3 3v-3H2z" strokeWidth="1.3" strokeLinejoin="round" />
      </svg>
    </Button>
  );
}
