import { type ReactNode, useRef } from "react";
import { annotationsInForce, suggestedValues, totalOf } from "../mark-editor/mark-values.js";
import { useMarkingKeys } from "../mark-editor/marking-keys.js";
import { markingsOf } from "../mark-editor/markings.js";
import { useDoubledKey } from "../marking/doubled-key.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStudentName } from "../staff/staff-context.js";
import { countOf, formatNumber, formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import { EmptyState } from "../ui/empty-state.js";
import { takeFocus } from "../ui/focus.js";
import { Notice } from "../ui/notice.js";
import { useBatches } from "./batches.js";
import { type Card, Screenful } from "./screenful.js";
import { PointLegend, VerdictChips } from "./verdict-chips.js";

function NoneLeft({
  unticked,
  onUndo,
  children,
}: {
  unticked: number;
  onUndo: () => void;
  children: ReactNode;
}) {
  const page = useRef<HTMLDivElement>(null);
  useMarkingKeys(page, () => ({ letters: { u: onUndo } }));
  return (
    <section tabIndex={-1} ref={takeFocus}>
      <EmptyState title="Nothing left to confirm together">
        <p>
          {unticked > 0 && `You unticked ${countOf(unticked, "answer")}. `}
          Any that are unticked, begun, flagged, drawn as random checks or without a suggestion wait
          to be marked one by one.
        </p>
        <div className="row" ref={page}>
          {children}
        </div>
      </EmptyState>
    </section>
  );
}

/** Waiting answers with the same verdicts side by side, to confirm with one key. */
export function ManyAtOnce({
  question,
  visit,
  onDone,
}: QuestionProps & { visit: number; onDone: () => void }) {
  const batches = useBatches(question, visit);
  const { answers, left, latest, problem, unticked, undo } = batches;
  const nameOf = useStudentName();
  const doubled = useDoubledKey();

  const cards = answers.flatMap(({ id, text, prediction, submission }): Card[] => {
    if (!prediction) return [];
    const values = suggestedValues(question, prediction);
    const verdicts = (
      <>
        <VerdictChips question={question} values={values} />
        <strong>{formatScore(totalOf(question, values, null), question.scale.max)}</strong>
      </>
    );
    const markings = markingsOf(question, text, annotationsInForce(question, values));
    return [
      {
        id,
        text,
        name: nameOf(submission.student),
        markings,
        verdicts,
        ticked: !unticked.includes(id),
      },
    ];
  });
  const undoButton = latest && (
    <Button onClick={undo}>Undo the last {formatNumber(latest.confirmed.length)}</Button>
  );

  return (
    <>
      {problem && (
        <Notice tone="bad">Those marks may not have been undone. {problem.message}</Notice>
      )}
      {cards.length === 0 ? (
        <NoneLeft unticked={unticked.length} onUndo={undo}>
          <Button variant="primary" onClick={onDone}>
            Go on one by one
          </Button>
          {undoButton}
        </NoneLeft>
      ) : (
        <Screenful
          key={`${question.version} ${batches.turn}`}
          cards={cards}
          lang={question.language}
          doubled={doubled}
          letters={{ u: undo }}
          legend={<PointLegend question={question} />}
          hint={`${countOf(left, "answer")} to go. Untick any whose verdicts are wrong, and the rest become your marks.`}
          action={(shown) => `Confirm ${formatNumber(shown.filter(({ ticked }) => ticked).length)}`}
          onToggle={batches.toggle}
          onConfirm={(shown) =>
            batches.confirm(
              answers.filter(({ id }) => shown.some((card) => card.id === id && card.ticked)),
            )
          }
        >
          {undoButton}
        </Screenful>
      )}
    </>
  );
}
