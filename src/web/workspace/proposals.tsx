import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "../api/api-error.js";
import { reloadQueries, retryBriefly } from "../api/queries.js";
import { request } from "../api/request.js";
import {
  JudgePointDocument,
  ProposePointDocument,
  type SeenAnswerInput,
  UndoMarksDocument,
} from "../generated/graphql.js";
import { markingsOf } from "../mark-editor/markings.js";
import { pointsOf } from "../mark-editor/rubric-parts.js";
import { useDoubledKey } from "../marking/doubled-key.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStudentName } from "../staff/staff-context.js";
import { countOf, formatNumber, formatScore, formatWorth } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { Button } from "../ui/button.js";
import { EmptyState } from "../ui/empty-state.js";
import { ErrorNotice } from "../ui/notice.js";
import { type Card, Screenful } from "./screenful.js";
import { Stepper } from "./stepper.js";

interface Props extends QuestionProps {
  pointId: string;
  visit: number;
  onDone: () => void;
}

const ON_A_SCREEN = 12;

/** Who else has a point that was added after their mark, as the model sees it, for a person to confirm. */
export function Proposals({ question, pointId, visit, onDone }: Props) {
  const { data, refetch, dataUpdatedAt } = useSuspenseQuery({
    queryKey: ["proposals", question.id, question.version, pointId, visit],
    queryFn: () => request(ProposePointDocument, { questionId: question.id, pointId }),
    // The list must not change under the marker's eyes.
    staleTime: "static",
    gcTime: 0,
  });
  const [ticks, setTicks] = useState<Record<string, boolean | undefined>>({});
  const [saved, setSaved] = useState<SeenAnswerInput[][]>([]);
  const [isStepping, setIsStepping] = useState(false);
  const nameOf = useStudentName();
  const doubled = useDoubledKey();
  const { mutate, error, isPending } = useMutation({
    mutationFn: (change: () => Promise<SeenAnswerInput[][]>) => change().then(setSaved),
    retry: retryBriefly,
    async onSettled(_done, failure) {
      if (!failure || hasCode(failure, "CONFLICT")) await Promise.all([refetch(), reloadQueries()]);
    },
  });

  const point = pointsOf(question).find(({ id }) => id === pointId);
  const proposals = data.proposePoint;
  const markable = proposals.filter(({ scoreWith }) => scoreWith !== null);
  const others = proposals
    .filter(({ scoreWith }) => scoreWith === null)
    .map(({ answer }) => answer.id);
  const cards = markable
    .slice(0, ON_A_SCREEN)
    .map(({ answer, met, evidence, scoreWith, scoreWithout }): Card => {
      const { id, text, submission } = answer;
      const ticked = ticks[id] ?? met === true;
      const quoted = { kind: "EVIDENCE" as const, itemId: pointId, passage: evidence, text: null };
      const score = formatScore((ticked ? scoreWith : scoreWithout) ?? 0, question.scale.max);
      return {
        ...{ id, text, ticked, name: nameOf(submission.student) },
        markings: markingsOf(question, text, ticked ? [quoted] : []),
        verdicts: (
          <span>
            {ticked ? "Has it" : "Does not have it"}: <strong>{score}</strong>
          </span>
        ),
      };
    });

  function confirm(shown: Card[]) {
    const answers = markable.flatMap(({ answer: { id, revision }, evidence }) => {
      const card = shown.find((each) => each.id === id);
      return card ? { id, revision, met: card.ticked, evidence } : [];
    });
    if (!isPending)
      mutate(async () => [
        ...saved,
        (await request(JudgePointDocument, { pointId, answers })).judgePoint,
      ]);
  }
  const hasView = markable.some(({ met }) => met !== null);
  const last = saved.at(-1);
  function undo() {
    if (!last || isPending) return;
    mutate(() => request(UndoMarksDocument, { answers: last }).then(() => saved.slice(0, -1)));
  }
  const undoButton = last && (
    <Button onClick={undo}>Undo the last {formatNumber(last.length)}</Button>
  );

  if (isStepping) return <Stepper question={question} ids={others} start={0} onClose={onDone} />;
  return (
    <>
      <ErrorNotice error={error} />
      {point && cards.length > 0 ? (
        <Screenful
          key={dataUpdatedAt}
          cards={cards}
          lang={question.language}
          doubled={doubled}
          letters={{ u: undo }}
          legend={
            <p>
              Tick the answers that have{" "}
              <strong>
                <InlineProse lang={question.language}>{point.text}</InlineProse>{" "}
                {formatWorth(point.worth)}
              </strong>
            </p>
          }
          hint={`${countOf(markable.length, "answer")} to go. ${hasView ? "The ticks began as the model’s." : "The model has no view on it yet."}`}
          doubt={
            hasView || cards.some(({ ticked }) => ticked)
              ? undefined
              : "None is ticked, so none will have it. Save again if you mean it."
          }
          action={(shown) => `Save these ${formatNumber(shown.length)}`}
          onToggle={(id) =>
            setTicks({ ...ticks, [id]: !cards.some((card) => card.id === id && card.ticked) })
          }
          onConfirm={confirm}
        >
          {undoButton}
        </Screenful>
      ) : (
        <EmptyState title="Every mark by item has a verdict on it">
          {others.length > 0 && (
            <p>
              The model also sees it in {countOf(others.length, "answer")} with a bare total or a
              model’s score. Only a new mark changes those.
            </p>
          )}
          <div className="row">
            {others.length > 0 && (
              <Button onClick={() => setIsStepping(true)}>Step through them</Button>
            )}
            <Button variant="primary" onClick={onDone}>
              Go on marking
            </Button>
            {undoButton}
          </div>
        </EmptyState>
      )}
    </>
  );
}
