import { useRef } from "react";
import type { AskedQuestionFragment } from "../generated/graphql.js";
import { TextArea } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { useAutosave, type Draft } from "./autosave.js";
import { DocumentUpload } from "./document-upload.js";
import { WordCounter } from "./word-counter.js";

interface Props {
  label: string;
  question: AskedQuestionFragment;
  draft: Draft;
  submitting: boolean;
  autoFocus: boolean;
  onChange: (text: string) => void;
}

export function AnswerEditor({ label, question, draft, submitting, autoFocus, onChange }: Props) {
  const editor = useRef<HTMLTextAreaElement>(null);
  const { unsaved, error } = useAutosave(draft, submitting);
  const saving = unsaved ? "Saving…" : draft.text && "Draft saved";

  return (
    <div className={`stack tight editor ${question.kind === "ESSAY" ? "essay" : ""}`}>
      <TextArea
        ref={editor}
        label={label}
        value={draft.text}
        readOnly={submitting}
        autoFocus={autoFocus}
        onChange={({ target }) => onChange(target.value)}
        hint={
          <span className="row spread">
            <WordCounter text={draft.text} question={question} />
            <span>{error ? "Not saved" : saving}</span>
          </span>
        }
      />
      {error && (
        <Notice tone="bad">
          Your latest changes are not saved yet, so copy your answer before you close this tab.{" "}
          {error.message}
        </Notice>
      )}
      <DocumentUpload
        replaces={draft.text.trim() !== ""}
        onUse={(text) => {
          onChange(text);
          editor.current?.focus();
        }}
      />
    </div>
  );
}
