import { useRef, useState } from "react";
import { JudgeProgress } from "../judge/judge-progress.js";
import type { QuestionProps } from "../staff/one-question.js";
import { Notice } from "../ui/notice.js";
import { AnswerKey } from "./answer-key.js";
import { LatestMark } from "./mark-outcomes.js";
import { scalesOf } from "./mark-values.js";
import { MarkingCard } from "./marking-card.js";
import { type KeyActions, useMarkingKeys } from "./marking-keys.js";
import { useMarksGiven } from "./marks-given.js";
import { PausedRelease } from "./paused-release.js";
import { QueueEnd, QueueProgress } from "./queue-status.js";
import { useQueue } from "./queue.js";

export function MarkingPage({ question, next }: QuestionProps) {
  const queue = useQueue(question);
  const marks = useMarksGiven(question, queue);
  const { turn, progress } = queue;
  const [firstScales] = useState(() => scalesOf(question));
  const cardKeys = useRef<KeyActions>(null);
  const keys = useMarkingKeys(() => ({
    ...cardKeys.current,
    letters: { ...cardKeys.current?.letters, u: marks.undo },
  }));

  return (
    <section className="stack" tabIndex={-1} {...keys}>
      {queue.releasePausedAt && <PausedRelease questionId={question.id} />}
      <div className="marking-status">
        <QueueProgress progress={progress} />
        <LatestMark marks={marks} />
      </div>
      <JudgeProgress questionId={question.id} />
      {marks.undoProblem && <Notice tone="bad">{marks.undoProblem}</Notice>}
      {scalesOf(question) !== firstScales && (
        <Notice tone="bad">
          The scale or the rubric has just been changed. Score on the new one.
        </Notice>
      )}
      <AnswerKey question={question} />
      {turn ? (
        <MarkingCard
          key={`${turn.item.answer.id} ${scalesOf(question)}`}
          question={question}
          turn={turn}
          onSave={marks.save}
          onSkip={marks.skip}
          takeDoubt={marks.takeDoubt}
          keys={cardKeys}
        />
      ) : (
        <QueueEnd queue={queue} next={next} focused={queue.hasMovedOn} />
      )}
    </section>
  );
}
