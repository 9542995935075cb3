import { useRef } from "react";
import { outlivesTab } from "../frame/kept.js";
import type { AskedQuestionFragment } from "../generated/graphql.js";
import { TextArea } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { AnswerPreview } from "./answer-preview.js";
import { DocumentUpload } from "./document-upload.js";
import { DraftClash } from "./draft-clash.js";
import type { Draft, DraftState } from "./draft.js";
import { WordCounter } from "./word-counter.js";

interface Props {
  label: string;
  question: AskedQuestionFragment;
  draft: Draft;
  submitting: boolean;
  autoFocus: boolean;
}

function describeSaving({ text, unsaved, error, rival, followed }: DraftState): string {
  if (unsaved) return error ? "Not saved" : "Saving…";
  if (rival) return "Kept until you choose";
  if (followed) return "Updated from another tab or device";
  return text && "Draft saved";
}

export function SavingFailure({ state: { unsaved, error } }: { state: DraftState }) {
  if (!error || !unsaved) return null;
  return (
    <Notice tone="bad">
      Your latest changes are not saved yet.{" "}
      {outlivesTab()
        ? "They are kept in this browser, and are sent once they can be."
        : "Copy your answer before you close this tab."}{" "}
      {error.message}
    </Notice>
  );
}

export function AnswerEditor({ label, question, draft, submitting, autoFocus }: Props) {
  const editor = useRef<HTMLTextAreaElement>(null);
  const { state } = draft;
  const focus = () => editor.current?.focus();

  return (
    <div className={`stack tight editor ${question.kind === "ESSAY" ? "essay" : ""}`}>
      <TextArea
        ref={editor}
        label={label}
        lang={question.language}
        value={state.text}
        readOnly={submitting}
        autoFocus={autoFocus}
        onChange={({ target: { value } }) =>
          draft.write(value === "" ? { text: "", upload: null } : { text: value })
        }
        hint={
          <span className="row spread">
            <WordCounter text={state.text} question={question} />
            <span>{describeSaving(state)}</span>
          </span>
        }
      />
      <SavingFailure state={state} />
      <DraftClash draft={draft} onChosen={focus} />
      <AnswerPreview text={state.text} question={question} />
      {!submitting && <DocumentUpload draft={draft} onDone={focus} />}
    </div>
  );
}
