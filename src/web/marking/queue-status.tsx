import type { QueueProgressFragment } from "../generated/graphql.js";
import { useMarksWanted } from "../judge/marks-wanted.js";
import type { QuestionProps } from "../staff/one-question.js";
import { usePolicy } from "../staff/policy.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatNumber } from "../text/format.js";
import { Loading } from "../ui/boundary.js";
import { Button } from "../ui/button.js";
import { EmptyState } from "../ui/empty-state.js";
import { takeFocus } from "../ui/focus.js";
import { useSaving } from "./mark-saving.js";
import type { Queue } from "./queue.js";

export function QueueProgress({ progress }: Pick<QueueProgressFragment, "progress">) {
  const { answers, marked, waiting, marksWanted } = progress;
  const { releasePolicy } = useStaff().assignment;
  const { requiresPerson } = usePolicy();
  const wanted = useMarksWanted(marksWanted);
  if (answers === 0) return null;

  const parts = [`${formatNumber(waiting)} waiting`, `${formatNumber(marked)} marked`];
  if (marksWanted > 0 && releasePolicy === "WHEN_CONFIDENT" && !requiresPerson) {
    parts.push(`${wanted} before the model can release grades`);
  } else if (answers > waiting + marked) {
    parts.push(`${formatNumber(answers - waiting - marked)} left to the model`);
  }
  return <p className="muted progress-line">{parts.join(" · ")}</p>;
}

interface Props extends Pick<QuestionProps, "next"> {
  queue: Queue;
}

function Reason({ queue, next }: Props) {
  const saving = useSaving();
  if (saving.isPending || queue.loading) return <Loading />;
  if (queue.skippedCount > 0) {
    return (
      <EmptyState title={`You skipped ${countOf(queue.skippedCount, "answer")}`}>
        <div>
          <Button variant="primary" onClick={queue.returnToSkipped}>
            Go back to them
          </Button>
        </div>
      </EmptyState>
    );
  }
  if (saving.failed.length > 0) {
    return <EmptyState title="Some marks were not saved">They are listed above.</EmptyState>;
  }
  if (queue.withOthers > 0) {
    return (
      <EmptyState title="The rest are with other markers">
        They hold {countOf(queue.withOthers, "answer")}. Any that they leave will appear here.
      </EmptyState>
    );
  }
  const goOn = next && (
    <div>
      <Button variant="primary" onClick={next.open}>
        Go on to question {next.number}
      </Button>
    </div>
  );
  if (queue.allocatedToOthers > 0) {
    return (
      <EmptyState title="Nothing left in your share">
        <p>
          Allocated to colleagues, and still waiting: {countOf(queue.allocatedToOthers, "answer")}.
        </p>
        {goOn}
      </EmptyState>
    );
  }
  if (next && queue.progress.answers > 0) {
    return <EmptyState title="Nothing left to mark in this question">{goOn}</EmptyState>;
  }
  return queue.progress.answers === 0 ? (
    <EmptyState title="No answers yet">
      They will appear here as students submit. If you have marked answers from an earlier class,
      import them under Examples.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing left to mark">
      New answers will appear here as they arrive. The overview shows each grade’s way to the
      gradebook.
    </EmptyState>
  );
}

/** Why there is no answer to show. */
export function QueueEnd({ focused, ...props }: Props & { focused: boolean }) {
  return (
    <section tabIndex={-1} ref={focused ? takeFocus : undefined} aria-live="polite">
      <Reason {...props} />
    </section>
  );
}
