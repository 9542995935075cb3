import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { found } from "../api/api-error.js";
import { request } from "../api/request.js";
import { useKept } from "../frame/kept.js";
import {
  AddNoteDocument,
  type AnswerNotesFragment,
  DeleteNoteDocument,
  NotesOnDocument,
  ReferAnswerDocument,
} from "../generated/graphql.js";
import { WORK_IN_HAND } from "./marking-keys.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";

export type Notes = ReturnType<typeof useNotes>;

/** The queue holds an answer as it was handed out, so a change is read back here. */
export function useNotes(answer: AnswerNotesFragment & { id: string }) {
  const given = JSON.stringify([answer.notes, answer.referred]);
  const [read, setRead] = useState<{ given: string; now: AnswerNotesFragment }>();
  const { mutateAsync, error, isPending } = useMutation({
    async mutationFn(change: () => Promise<unknown>) {
      await change();
      setRead({ given, now: found((await request(NotesOnDocument, { id: answer.id })).answer) });
    },
  });
  const [draft = "", setDraft] = useKept<string>(`note ${answer.id}`);
  const { notes, referred } = read?.given === given ? read.now : answer;
  return {
    answerId: answer.id,
    ...{ notes, referred, error, isPending, draft, setDraft },
    /** Gives whether it worked. The page shows the error. */
    run: (change: () => Promise<unknown>) =>
      mutateAsync(change).then(
        () => true,
        () => false,
      ),
  };
}

export function NoteList({ of: { answerId, notes, referred, run, error } }: { of: Notes }) {
  const { may } = useStaff();
  if (notes.length === 0 && !referred) return null;
  return (
    <Notice tone={referred ? "caution" : "neutral"}>
      {referred && (
        <p className="row spread">
          <strong>Referred to an instructor.</strong>
          <Button
            variant="quiet"
            onClick={() =>
              void run(() => request(ReferAnswerDocument, { answerId, referred: false }))
            }
          >
            {may("MANAGE") ? "Hand it back" : "Take it back"}
          </Button>
        </p>
      )}
      {notes.map(({ id, text, isMine, writtenBy }) => (
        <p key={id}>
          <span className="muted">
            Private note by <bdi>{writtenBy?.name ?? "a marker"}</bdi>:
          </span>{" "}
          <bdi className="as-written">{text}</bdi>{" "}
          {isMine && (
            <Button
              variant="quiet"
              aria-label={`Delete the note “${text}”`}
              onClick={() => void run(() => request(DeleteNoteDocument, { id }))}
            >
              Delete
            </Button>
          )}
        </p>
      ))}
      <ErrorNotice error={error} />
    </Notice>
  );
}

export function NoteButton({ of, onReferred }: { of: Notes; onReferred?: () => void }) {
  const { answerId, referred, run, error, isPending, draft: text, setDraft: setText } = of;
  const mayRefer = !useStaff().may("MANAGE") && !referred;
  const isEmpty = text.trim() === "";

  async function send(refers: boolean, close: () => void) {
    const isSent = await run(async () => {
      if (!isEmpty) await request(AddNoteDocument, { answerId, text });
      if (refers) await request(ReferAnswerDocument, { answerId, referred: true });
    });
    if (!isSent) return;
    setText(undefined);
    close();
    announce(refers ? "Referred to an instructor." : "The note is kept.");
    if (refers) onReferred?.();
  }

  return (
    <Popover
      trigger={
        <Button>
          {mayRefer ? "Note or refer" : "Note"}
          {!isEmpty && " (not kept)"}
        </Button>
      }
      title="Private note"
      returnsTo={WORK_IN_HAND}
    >
      {(close) => (
        <>
          <TextArea
            label="Note for staff"
            hint="The student does not see it here, but it is among their data if they ask for a copy."
            autoFocus
            value={text}
            onChange={({ target }) => setText(target.value || undefined)}
          />
          <ErrorNotice error={error} />
          <div className="row">
            <Button
              variant="primary"
              disabled={isPending || isEmpty}
              onClick={() => void send(false, close)}
            >
              Keep the note
            </Button>
            {mayRefer && (
              <Button disabled={isPending} onClick={() => void send(true, close)}>
                Refer to an instructor
              </Button>
            )}
          </div>
        </>
      )}
    </Popover>
  );
}
