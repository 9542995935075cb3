import { use, useState, type ReactNode } from "react";
import { useChange } from "../api/queries.js";
import { useKept } from "../frame/kept.js";
import { OpenAppealDocument, type AttemptFragment } from "../generated/graphql.js";
import { InlineAnswer } from "../text/answer-text.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { IsPreview } from "./is-preview.js";

/** Asking for a person to look again, and what came of it. Its children sit beside the button. */
export function Appeal({ attempt, children }: { attempt: AttemptFragment; children?: ReactNode }) {
  const [reason, setReason] = useKept<string>(`appeal ${attempt.id}`);
  const [isAsking, setIsAsking] = useState(reason !== undefined);
  const appeal = useChange(OpenAppealDocument, () => {
    setReason();
    setIsAsking(false);
  });
  const isPreview = use(IsPreview);
  const isOpen = attempt.appeals.at(-1)?.resolvedAt === null;

  return (
    <div className="stack">
      {attempt.appeals.length > 0 && (
        <section
          className="stack tight"
          tabIndex={-1}
          ref={appeal.isSuccess ? takeFocus : undefined}
          aria-live="polite"
        >
          {attempt.appeals.map(({ id, reason: asked, reply, resolvedAt }) => (
            <Notice key={id}>
              <p>You asked for a person to look again{asked ? ":" : "."}</p>
              {asked && (
                <q dir="auto">
                  <InlineAnswer>{asked}</InlineAnswer>
                </q>
              )}
              <p>{resolvedAt ? "A person has looked again." : "Their reply will appear here."}</p>
              {resolvedAt && reply && (
                <q dir="auto">
                  <InlineAnswer>{reply}</InlineAnswer>
                </q>
              )}
            </Notice>
          ))}
        </section>
      )}
      <div className="row">
        {children}
        {attempt.grade && !isOpen && (
          <Button
            disabled={isPreview}
            aria-expanded={isAsking}
            onClick={() => setIsAsking(!isAsking)}
          >
            Ask a person to look again
          </Button>
        )}
      </div>
      {isAsking && (
        <div className="stack">
          <TextArea
            label="What should they know?"
            hint="You can leave this empty."
            autoFocus
            readOnly={appeal.isPending}
            value={reason ?? ""}
            onChange={({ target }) => setReason(target.value || undefined)}
          />
          <ErrorNotice error={appeal.error} />
          <div>
            <Button
              variant="primary"
              disabled={appeal.isPending}
              onClick={() => appeal.mutate({ submissionId: attempt.id, reason })}
            >
              Send request
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
