import "./marking.css";
import { useState, type ReactNode, type Ref, type SubmitEvent } from "react";
import { SuggestedScore } from "../explanation/suggested-score.js";
import type { AnswerToMarkFragment, StaffQuestionFragment } from "../generated/graphql.js";
import { formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import { CommentField } from "./comment-field.js";
import { focusSave } from "./focus-save.js";
import { partsOf, scoresOf, totalOf, type MarkValues } from "./mark-values.js";
import { ScoreFields } from "./score-fields.js";

interface Props {
  question: StaffQuestionFragment;
  answer: AnswerToMarkFragment;
  blind: boolean;
  values: MarkValues;
  onChange: (values: MarkValues) => void;
  onSave: () => void;
  /** The submit button, and whatever belongs beside it. */
  children: ReactNode;
  ref?: Ref<HTMLFormElement>;
}

function Suggestion({ question, answer, blind, values, onChange }: Props) {
  const { prediction, scoringError } = answer;
  if (blind) {
    return (
      <p className="small muted">
        The suggestion is hidden, so that your mark is a fair test of the model.
      </p>
    );
  }
  if (!prediction) {
    const needsKey = scoringError === "NOTHING_TO_SCORE_FROM";
    return (
      <p className="small muted">
        No suggestion
        {needsKey
          ? " yet. They start from a reference answer, or from your first marks."
          : " for this answer."}
      </p>
    );
  }
  return (
    <div className="suggestion">
      <SuggestedScore suggestion={prediction} top={question.scale.max} />
      <Button
        variant="quiet"
        onClick={(event) => {
          onChange({ ...values, scores: scoresOf(question, prediction) });
          focusSave(event);
        }}
      >
        Agree
      </Button>
    </div>
  );
}

/** No score is chosen beforehand, so that a stray click never passes a suggestion off as a mark. */
export function MarkForm(props: Props) {
  const { question, answer, values, onChange, onSave, children, ref } = props;
  const [triedToSave, setTriedToSave] = useState(false);
  const complete = !values.scores.includes("");

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setTriedToSave(true);
    if (complete) onSave();
  }

  return (
    <form ref={ref} className="panel stack mark-form" onSubmit={submit}>
      <Suggestion {...props} />
      <ScoreFields
        parts={partsOf(question)}
        scores={values.scores}
        onChange={(scores) => onChange({ ...values, scores })}
      />
      {values.scores.length > 1 && (
        <p>
          Total: <strong>{formatScore(totalOf(values), question.scale.max)}</strong>
        </p>
      )}
      {triedToSave && !complete && (
        <p role="alert" className="field-error small">
          {values.scores.length > 1 ? "Score every criterion first." : "Choose a score first."}
        </p>
      )}
      <CommentField
        questionId={question.id}
        value={values.comment}
        suggested={answer.suggestedComments}
        onChange={(comment) => onChange({ ...values, comment })}
      />
      {children}
    </form>
  );
}
