import { useState, type ReactNode } from "react";
import { useChange } from "../api/queries.js";
import { OpenAppealDocument, type AttemptFragment } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

/** Asking for a person to look again, and what came of it. Its children sit beside the button. */
export function Appeal({ attempt, children }: { attempt: AttemptFragment; children?: ReactNode }) {
  // Null until the student starts to ask.
  const [reason, setReason] = useState<string | null>(null);
  const appeal = useChange(OpenAppealDocument, () => setReason(null));
  const latest = attempt.appeals.at(-1);
  const isOpen = latest?.resolvedAt === null;

  return (
    <div className="stack">
      {latest && (
        <section tabIndex={-1} ref={appeal.isSuccess ? takeFocus : undefined} aria-live="polite">
          <Notice>
            <p>
              {isOpen
                ? "You asked for a person to look again. Their reply will appear here."
                : "A person has looked again."}
            </p>
            {latest.reply && <q dir="auto">{latest.reply}</q>}
          </Notice>
        </section>
      )}
      <div className="row">
        {children}
        {attempt.grade && !isOpen && (
          <Button
            aria-expanded={reason !== null}
            onClick={() => setReason(reason === null ? "" : null)}
          >
            Ask a person to look again
          </Button>
        )}
      </div>
      {reason !== null && (
        <div className="stack">
          <TextArea
            label="What should they know?"
            hint="You can leave this empty."
            autoFocus
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <ErrorNotice error={appeal.error} />
          <div>
            <Button
              variant="primary"
              disabled={appeal.isPending}
              onClick={() => appeal.mutate({ submissionId: attempt.id, reason: reason || null })}
            >
              Send request
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
