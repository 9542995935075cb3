import { useState, type SubmitEvent } from "react";
import { found } from "../api/api-error.js";
import { useChange, useData } from "../api/queries.js";
import {
  CancelSecondMarksDocument,
  DrawForSecondMarksDocument,
  SecondMarkingDocument,
} from "../generated/graphql.js";
import { POLL_MS } from "../staff/polling.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatNumber } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { NumberField, Select } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { Difference } from "./difference.js";

function DrawForm() {
  const { id: assignmentId, questions } = useStaff().assignment;
  const [count, setCount] = useState("10");
  const [questionId, setQuestionId] = useState("");
  const draw = useChange(DrawForSecondMarksDocument);
  const drawn = draw.data?.drawForSecondMarks;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (draw.isPending) return;
    draw.mutate({ assignmentId, count: Number(count), questionId: questionId || null });
  }

  return (
    <form className="stack tight" onSubmit={submit}>
      <div className="row bottom">
        <NumberField
          label="Answers to draw"
          required
          min={1}
          max={500}
          step={1}
          value={count}
          onChange={({ target }) => setCount(target.value)}
        />
        {questions.length > 1 && (
          <Select
            label="From"
            value={questionId}
            onChange={({ target }) => setQuestionId(target.value)}
          >
            <option value="">Any question</option>
            {questions.map(({ id }, index) => (
              <option key={id} value={id}>
                Question {index + 1}
              </option>
            ))}
          </Select>
        )}
        <Button type="submit" disabled={draw.isPending}>
          Draw a sample
        </Button>
        <p role="status" className="muted">
          {drawn === 0
            ? "No marked answer is left to draw."
            : drawn && `Drew ${countOf(drawn, "answer")}.`}
        </p>
      </div>
      <ErrorNotice error={draw.error} />
    </form>
  );
}

export function SecondMarking() {
  const { id } = useStaff().assignment;
  const data = useData(SecondMarkingDocument, { id }, { refetchInterval: POLL_MS });
  const { waiting, done, agreed, differences } = found(data.assignment).secondMarking;
  const cancel = useChange(CancelSecondMarksDocument, () => announce("They are given up."));

  return (
    <section className="stack ruled">
      <h2>Marked twice</h2>
      <p className="muted measure">
        Draw answers that are already marked. Each goes to the queue of any other marker who may see
        it, with no mark and no suggestion. A second mark changes no grade.
      </p>
      <DrawForm />
      {done > 0 && (
        <p>
          <strong>
            The two marks are the same on {formatNumber(agreed)} of {countOf(done, "answer")}.
          </strong>
        </p>
      )}
      {waiting > 0 && (
        <div className="row">
          Waiting for a second mark: {countOf(waiting, "answer")}.
          <Button
            variant="quiet"
            disabled={cancel.isPending}
            onClick={() => cancel.mutate({ assignmentId: id })}
          >
            Give up the rest
          </Button>
        </div>
      )}
      <ErrorNotice error={cancel.error} />
      {differences.map((difference) => (
        <Difference key={difference.answer.id} difference={difference} />
      ))}
    </section>
  );
}
