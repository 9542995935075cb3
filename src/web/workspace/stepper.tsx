import { useEffect, useRef, useState, type Ref } from "react";
import { found } from "../api/api-error.js";
import { queryClient, queryOf, useData } from "../api/queries.js";
import { MarkedAnswerDocument } from "../generated/graphql.js";
import { type KeyActions, useMarkingKeys } from "../mark-editor/marking-keys.js";
import { readTyped } from "../mark-editor/typed-marks.js";
import { AnswerHeading } from "../marking/answer-heading.js";
import { useDoubledKey } from "../marking/doubled-key.js";
import { SavedAnswer } from "../marking/saved-answer.js";
import type { QuestionProps } from "../staff/one-question.js";
import { countOf, formatNumber, formatScore } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Boundary } from "../ui/boundary.js";
import { Button } from "../ui/button.js";

interface StepProps extends QuestionProps {
  id: string;
  keys: Ref<KeyActions>;
  onSaved: () => void;
}

function Step({ question, id, keys, onSaved }: StepProps) {
  const answer = found(useData(MarkedAnswerDocument, { id }).answer);
  const { mark, prediction, state } = answer;
  const stands = !mark && (state === "ACCEPTED" || state === "CONFIRMED") && !answer.blind;
  return (
    <SavedAnswer
      title="Answer"
      {...{ question, answer, keys, onSaved }}
      heading={
        <AnswerHeading answer={answer}>
          {stands && prediction && (
            <Badge>The model gave {formatScore(prediction.score, question.scale.max)}</Badge>
          )}
        </AnswerHeading>
      }
    />
  );
}

interface Props extends QuestionProps {
  ids: string[];
  start: number;
  onClose: () => void;
}

/** Back and forth through a list that stays as it was, whatever is changed on the way. */
export function Stepper({ question, ids: listed, start, onClose }: Props) {
  const [ids] = useState(listed);
  const [place, setPlace] = useState(start);
  const page = useRef<HTMLElement>(null);
  const editorKeys = useRef<KeyActions>(null);
  const doubled = useDoubledKey();
  const step = (by: number) => setPlace(Math.min(ids.length - 1, Math.max(0, place + by)));
  useMarkingKeys(page, () => ({
    letters: {},
    ...editorKeys.current,
    step,
    save: () => {
      if (!doubled.isTooSoon()) editorKeys.current?.save?.();
    },
  }));
  useEffect(() => {
    for (const id of [ids[place - 1], ids[place + 1]]) {
      // A failure is told when the answer is opened.
      if (id) queryClient.query(queryOf(MarkedAnswerDocument, { id })).catch(() => undefined);
    }
  }, [ids, place]);
  const id = ids[place] ?? "";
  const unsaved = ids.filter((other) => other !== id && readTyped(other, question)).length;

  return (
    <section className="stack tight" ref={page}>
      <div className="row small">
        <Button variant="quiet" onClick={onClose}>
          Close
        </Button>
        <Button variant="quiet" disabled={place === 0} onClick={() => step(-1)}>
          <span aria-hidden>← </span>Previous
        </Button>
        <p role="status">
          {formatNumber(place + 1)} of {formatNumber(ids.length)}
        </p>
        <Button variant="quiet" disabled={place === ids.length - 1} onClick={() => step(1)}>
          Next<span aria-hidden> →</span>
        </Button>
        {unsaved > 0 && (
          <p className="field-error">
            Your changes to {countOf(unsaved, "other answer")} are not saved.
          </p>
        )}
      </div>
      <Boundary key={id}>
        <Step
          question={question}
          id={id}
          keys={editorKeys}
          onSaved={() => {
            doubled.noteMove();
            setPlace((now) => (now === place ? Math.min(ids.length - 1, now + 1) : now));
          }}
        />
      </Boundary>
    </section>
  );
}
