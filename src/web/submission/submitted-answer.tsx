import { useReducer, useState } from "react";
import { hasCode } from "../api/api-error.js";
import { reloadQueries, useChange } from "../api/queries.js";
import {
  MarkAnswersDocument,
  UndoMarksDocument,
  type SubmittedAnswerFragment,
} from "../generated/graphql.js";
import { AnswerReading } from "../marking/answer-reading.js";
import { MarkForm } from "../marking/mark-form.js";
import { answerNow } from "../marking/mark-saving.js";
import { markInput, valuesOf } from "../marking/mark-values.js";
import { StandingMark } from "../marking/standing-mark.js";
import { forgetTyped, keepTyped, readTyped, typedAgainst } from "../marking/typed-marks.js";
import type { QuestionProps } from "../staff/one-question.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

interface Props extends QuestionProps {
  title: string;
  answer: SubmittedAnswerFragment;
}

export function SubmittedAnswer({ title, question, answer }: Props) {
  const { id, mark } = answer;
  // After a clash the marker has been shown the other mark, and may replace it.
  const [shown, setShown] = useState<number>();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const edit = readTyped(id, question);
  const values = edit ?? valuesOf(question, mark);
  const revision = shown ?? typedAgainst(id) ?? answer.revision;
  const seen = { id, revision };
  const answers = [seen];
  const isProposal = mark !== null && answer.state === "WAITING";
  const blind = answer.blind && !mark;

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
    const input = { ...markInput(question, values), answers };
    save.mutateAsync({ input }).then(() => {
      forgetTyped(id, values);
      finish("The mark is saved.");
    }, showOtherMark);
  }

  /** The mark goes, and its comment stays in the box. */
  function undoMark() {
    undo.mutateAsync({ answers }).then(({ undoMarks: [undone] }) => {
      const kept =
        readTyped(id, question) ??
        (values.comment && { ...valuesOf(question, null), comment: values.comment });
      if (kept && undone) keepTyped(undone, question, kept);
      finish("The mark is undone.");
    }, showOtherMark);
  }

  return (
    <div className="marking">
      <section aria-label={title} className="stack">
        <p className="eyebrow excerpt" dir="auto" lang={question.language}>
          {answer.replacedQuestion ?? question.text}
        </p>
        <AnswerReading question={question} answer={answer} blind={blind} />
      </section>
      <MarkForm
        question={question}
        answer={answer}
        blind={blind}
        values={values}
        onChange={(next) => {
          keepTyped(seen, question, next);
          redraw();
        }}
        onSave={saveMark}
      >
        {mark && (edit ?? isProposal) && (
          <Notice>
            <StandingMark mark={mark} top={question.scale.max} />
            {isProposal && <p>It waits for an instructor to confirm it.</p>}
          </Notice>
        )}
        <ErrorNotice error={save.error ?? undo.error} />
        <div className="row">
          <Button type="submit" variant="primary" disabled={busy || !(edit ?? isProposal)}>
            Save mark
          </Button>
          {mark && (
            <Button disabled={busy} onClick={undoMark}>
              Undo mark
            </Button>
          )}
        </div>
      </MarkForm>
    </div>
  );
}
