import "./marking.css";
import { useState, type ReactNode, type Ref, type SubmitEvent } from "react";
import { SuggestedScore } from "../explanation/suggested-score.js";
import type { AnswerToMarkFragment, StaffQuestionFragment } from "../generated/graphql.js";
import { formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import { CommentField } from "./comment-field.js";
import { FeedbackDraft } from "./feedback-draft.js";
import { focusSave } from "./focus-save.js";
import {
  keepsTotal,
  partsOf,
  problemWith,
  scoresOf,
  totalOf,
  type MarkValues,
} from "./mark-values.js";
import { ScoreFields } from "./score-fields.js";

interface Props {
  question: StaffQuestionFragment;
  answer: AnswerToMarkFragment;
  blind: boolean;
  values: MarkValues;
  /** `part` is the one whose score was chosen, if one was. */
  onChange: (values: MarkValues, part?: number) => void;
  onSave: () => void;
  /** The submit button, and whatever belongs beside it. */
  children: ReactNode;
  ref?: Ref<HTMLFormElement>;
}

const NO_SUGGESTION: Record<string, string | undefined> = {
  NOTHING_TO_SCORE_FROM: " yet. They start from a reference answer, or from your first marks.",
  STILL_DOWNLOADING: " yet. Comarker was still downloading what it reads answers with.",
  READER_UNAVAILABLE: " yet. The reader was not running when this came in.",
  ENCODER_UNAVAILABLE: " yet. The sentence encoder was not running when this came in.",
  JUDGE_PENDING: " yet. The judge has still to read this answer.",
  JUDGE_UNAVAILABLE: " yet. The judge was not answering when this came in.",
  JUDGE_CAP_REACHED: " yet. The course had used its share of the judge when this came in.",
};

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
    if (scoringError === "EARLIER_QUESTION") return null;
    return (
      <p className="small muted">
        No suggestion
        {NO_SUGGESTION[scoringError ?? ""] ?? " for this answer."}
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
  const parts = partsOf(question);
  const carried = [answer.mark, answer.prediction].map((given) => scoresOf(question, given));
  const between = parts.map((_, index) => carried.flatMap((scores) => scores[index] ?? []));
  const isValid = parts.every(
    (part, index) => !problemWith(part, values.scores[index] ?? "", between[index] ?? []),
  );
  const complete = !values.scores.includes("") || keepsTotal(question, answer.mark, values);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setTriedToSave(true);
    if (complete && isValid) onSave();
  }

  return (
    <form ref={ref} tabIndex={-1} className="panel stack mark-form" onSubmit={submit}>
      <Suggestion {...props} />
      <ScoreFields
        parts={parts}
        between={between}
        scores={values.scores}
        onChange={(scores, part) => onChange({ ...values, scores }, part)}
      />
      {values.scores.length > 1 && isValid && (
        <p>
          Total: <strong>{formatScore(totalOf(values, answer.mark), question.scale.max)}</strong>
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
      {!props.blind && (
        <FeedbackDraft
          draft={answer.prediction?.feedbackDraft}
          comment={values.comment}
          onChange={(comment) => onChange({ ...values, comment })}
        />
      )}
      {children}
    </form>
  );
}
