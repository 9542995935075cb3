import { useChange } from "../api/queries.js";
import { useKept } from "../frame/kept.js";
import { ResolveAppealDocument } from "../generated/graphql.js";
import { InlineAnswer } from "../text/answer-text.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

interface Appeal {
  id: string;
  reason: string | null;
  reply: string | null;
  resolvedAt: string | null;
}

/** It stays for as long as the appeal is open, or a reply has been typed and not sent. */
export function AppealReply({ appeal: { id, reason, reply, resolvedAt } }: { appeal: Appeal }) {
  const [typed, setTyped] = useKept<string>(`reply ${id}`);
  const resolve = useChange(ResolveAppealDocument, () => {
    setTyped();
    announce("The appeal is closed.");
  });
  const isOpen = resolvedAt === null;
  if (!isOpen && typed === undefined) return null;
  const text = typed ?? reply ?? "";

  return (
    <Notice tone="caution">
      <strong>
        {isOpen
          ? "This student asked for a person to look again."
          : "This appeal is closed, and your reply has not been sent."}
      </strong>
      {reason && (
        <q dir="auto">
          <InlineAnswer>{reason}</InlineAnswer>
        </q>
      )}
      {!isOpen && reply && (
        <p>
          The student was told:{" "}
          <q dir="auto">
            <InlineAnswer>{reply}</InlineAnswer>
          </q>
        </p>
      )}
      <div className="stack measure">
        <TextArea
          label="Reply"
          hint="To change the grade, save a mark below as well."
          readOnly={resolve.isPending}
          value={text}
          onChange={({ target }) => setTyped(target.value)}
        />
        <ErrorNotice error={resolve.error} />
        <div className="row">
          {(isOpen || !reply) && (
            <Button
              disabled={resolve.isPending}
              onClick={() => resolve.mutate({ id, reply: text || null })}
            >
              {isOpen ? "Close the appeal" : "Send the reply"}
            </Button>
          )}
          {!isOpen && <Button onClick={() => setTyped()}>Discard my reply</Button>}
        </div>
      </div>
    </Notice>
  );
}
