import { useRef, useState } from "react";
import { createPortal } from "react-dom";
import { JudgeProgress } from "../judge/judge-progress.js";
import { type KeyActions, useMarkingKeys } from "../mark-editor/marking-keys.js";
import { hasItems, pointsOf, scalesOf } from "../mark-editor/rubric-parts.js";
import type { QuestionProps } from "../staff/one-question.js";
import { Notice } from "../ui/notice.js";
import { LatestMark } from "./mark-outcomes.js";
import { MarkingCard } from "./marking-card.js";
import { useMarksGiven } from "./marks-given.js";
import { PausedRelease } from "./paused-release.js";
import { QueueEnd, QueueProgress } from "./queue-status.js";
import { useQueue } from "./queue.js";

interface Props extends QuestionProps {
  /** Where the progress goes, so that it takes no height from the answer. */
  statusPlace: HTMLElement | null;
}

/** The queue, an answer at a time. */
export function OneByOne({ question, next, statusPlace }: Props) {
  const queue = useQueue(question);
  const marks = useMarksGiven(question, queue);
  const { turn, progress } = queue;
  const rubric = JSON.stringify([scalesOf(question), pointsOf(question)]);
  const [rubricKnown, setRubricKnown] = useState(rubric);
  const [wantsTotal, setWantsTotal] = useState(false);
  const page = useRef<HTMLElement>(null);
  const cardKeys = useRef<KeyActions>(null);
  useMarkingKeys(page, () => ({
    ...cardKeys.current,
    letters: { ...cardKeys.current?.letters, s: marks.skip, u: marks.undo },
  }));

  return (
    <section className="stack tight" ref={page}>
      {queue.releasePausedAt && <PausedRelease questionId={question.id} />}
      {statusPlace &&
        createPortal(
          <>
            <QueueProgress progress={progress} />
            <LatestMark marks={marks} />
          </>,
          statusPlace,
        )}
      <JudgeProgress questionId={question.id} />
      {marks.undoProblem && <Notice tone="bad">{marks.undoProblem}</Notice>}
      {turn && rubric !== rubricKnown && (
        <Notice tone="caution">
          The scale or the rubric has just been changed. Mark on the new one.
        </Notice>
      )}
      {turn ? (
        <MarkingCard
          key={`${turn.item.answer.id} ${scalesOf(question)} ${String(hasItems(question))}`}
          question={question}
          turn={turn}
          wantsTotal={wantsTotal}
          onSave={(marked) => {
            setRubricKnown(rubric);
            if (!marked.item.answer.mark)
              setWantsTotal(marked.values.isTotal && hasItems(question));
            marks.save(marked);
          }}
          onSkip={marks.skip}
          onReferred={() => marks.passOn(turn)}
          takeDoubt={marks.takeDoubt}
          keys={cardKeys}
        />
      ) : (
        <QueueEnd queue={queue} next={next} focused={queue.hasMovedOn} />
      )}
    </section>
  );
}
