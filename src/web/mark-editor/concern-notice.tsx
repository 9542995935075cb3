import { useChange } from "../api/queries.js";
import { AcknowledgeConcernDocument, type AnswerToMarkFragment } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

interface Props {
  answerId: string;
  concern: NonNullable<AnswerToMarkFragment["concern"]>;
  lang: string;
}

/** It is acknowledged only here, where the whole answer is on the page. */
export function ConcernNotice({ answerId, concern, lang }: Props) {
  const { may } = useStaff();
  const acknowledge = useChange(AcknowledgeConcernDocument, () => announce("Acknowledged."));
  const isAcknowledged = concern.acknowledgedAt !== null || acknowledge.isSuccess;

  return (
    <Notice tone="bad">
      <div className="row spread">
        <strong>The writer may be at risk</strong>
        {may("MANAGE") ? (
          <div>
            <Button
              variant="quiet"
              disabled={isAcknowledged || acknowledge.isPending}
              onClick={() => acknowledge.mutate({ answerId })}
            >
              {isAcknowledged ? "Acknowledged" : "I have read this"}
            </Button>
          </div>
        ) : (
          <p className="small">
            {isAcknowledged
              ? "An instructor has read it."
              : "Tell an instructor. None has acknowledged it yet."}
          </p>
        )}
      </div>
      {concern.passages.map(({ text }, index) => (
        <p key={index}>
          <q dir="auto" lang={lang}>
            {text}
          </q>
        </p>
      ))}
      <p className="small">
        A program picked this out, and may be wrong. Read the whole answer, and follow your
        institution’s procedure if it worries you. The student is not told, and gets no feedback
        from the model.
      </p>
      <ErrorNotice error={acknowledge.error} />
    </Notice>
  );
}
