import { type ReactNode, type Ref, useReducer, useState } from "react";
import { hasCode } from "../api/api-error.js";
import { reloadQueries, useChange } from "../api/queries.js";
import {
  MarkAnswersDocument,
  UndoMarksDocument,
  type SubmittedAnswerFragment,
} from "../generated/graphql.js";
import { afterMerges } from "../mark-editor/annotating.js";
import { isSecondMark } from "../mark-editor/editing.js";
import { MarkEditor } from "../mark-editor/mark-editor.js";
import { blankValues, markInput, openingValues } from "../mark-editor/mark-values.js";
import type { KeyActions } from "../mark-editor/marking-keys.js";
import { pointsOf } from "../mark-editor/rubric-parts.js";
import { StandingMark } from "../mark-editor/standing-mark.js";
import { forgetTyped, keepTyped, readTyped, typedAgainst } from "../mark-editor/typed-marks.js";
import type { QuestionProps } from "../staff/one-question.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { answerNow } from "./mark-saving.js";

interface Props extends QuestionProps {
  title: string;
  answer: SubmittedAnswerFragment;
  heading: ReactNode;
  keys?: Ref<KeyActions>;
  /** After a save, or a wish to save where nothing has changed. */
  onSaved?: () => void;
}

/** An answer outside the queue, whose mark is saved in place. */
export function SavedAnswer({ title, question, answer, heading, keys, onSaved }: Props) {
  const { id, mark } = answer;
  // After a clash the marker has been shown the other mark, and may replace it.
  const [shown, setShown] = useState<number>();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const edit = readTyped(id, question);
  const [wasAsked, setWasAsked] = useState(false);
  const blind = (answer.blind && !mark) || isSecondMark(answer);
  const values = afterMerges(edit ?? openingValues(question, answer, blind), pointsOf(question));
  const begun = { revision: typedAgainst(id) ?? answer.revision };
  // What was begun as a second mark must not be saved as one from a page that shows the first.
  const revision =
    shown ?? (isSecondMark(begun) === isSecondMark(answer) ? begun : answer).revision;
  const seen = { id, revision };
  const answers = [seen];
  const isProposal = mark !== null && answer.state === "WAITING";

  function finish(message: string) {
    setShown(undefined);
    redraw();
    announce(message);
  }
  const save = useChange(MarkAnswersDocument);
  const undo = useChange(UndoMarksDocument);
  const busy = save.isPending || undo.isPending;

  function showOtherMark(error: Error) {
    if (!hasCode(error, "CONFLICT")) return;
    Promise.all([answerNow(id), reloadQueries()]).then(
      ([now]) => setShown(now.revision),
      () => undefined,
    );
  }

  function saveMark() {
    keepTyped(seen, question, values);
    const input = { ...markInput(question, values, mark), answers };
    save.mutateAsync({ input }).then(() => {
      forgetTyped(id, values);
      finish("The mark is saved.");
      onSaved?.();
    }, showOtherMark);
  }

  /** The mark goes, and its comments stay in their boxes. */
  function undoMark() {
    undo.mutateAsync({ answers }).then(({ undoMarks: [undone] }) => {
      const remarks = values.annotations.filter(({ kind }) => kind === "COMMENT");
      const kept =
        readTyped(id, question) ??
        ((values.comment !== "" || remarks.length > 0) && {
          ...blankValues(question),
          comment: values.comment,
          annotations: remarks,
        });
      if (kept && undone) keepTyped(undone, question, kept);
      finish("The mark is undone.");
    }, showOtherMark);
  }

  // A model's score that stands is replaced only on purpose, since its verdicts may give another.
  const isOpen = !mark && (blind || answer.state === "WAITING" || answer.state === "RECEIVED");
  const canSave = !busy && (edit !== undefined || isProposal || isOpen);
  const asksFirst = () => {
    setWasAsked(true);
    return !edit && !mark && !wasAsked && (blind || !answer.prediction)
      ? "No item is ticked."
      : undefined;
  };

  return (
    <MarkEditor
      {...{ question, answer, blind, values, keys }}
      label={title}
      isUntouched={!edit}
      change={(next) => {
        keepTyped(seen, question, next);
        redraw();
      }}
      takeDoubt={asksFirst}
      onSave={() => {
        if (canSave) saveMark();
        else if (!busy) onSaved?.();
      }}
      heading={
        <>
          {heading}
          {mark && (edit ?? (isProposal || keys)) && (
            <Notice>
              <StandingMark mark={mark} top={question.scale.max} />
              {isProposal && <p>It waits for an instructor to confirm it.</p>}
            </Notice>
          )}
        </>
      }
      warnings={<ErrorNotice error={save.error ?? undo.error} />}
    >
      {edit && mark && (
        <Button
          onClick={() => {
            forgetTyped(id);
            finish("Your changes are discarded.");
          }}
        >
          Discard changes
        </Button>
      )}
      {mark && (
        <Button disabled={busy} onClick={undoMark}>
          Undo mark
        </Button>
      )}
      <Button type="submit" variant="primary" disabled={!canSave}>
        Save mark
      </Button>
    </MarkEditor>
  );
}
