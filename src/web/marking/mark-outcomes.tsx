import { hasCode, isRetryable } from "../api/api-error.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { countOf, formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { useSaving, type FailedMark, type Step } from "./mark-saving.js";
import { isSecondMark } from "../mark-editor/editing.js";
import { totalOf } from "../mark-editor/mark-values.js";
import type { MarksGiven } from "./marks-given.js";
import { StandingMark } from "../mark-editor/standing-mark.js";
import { coveredBy, type Turn } from "./turn.js";

function useRecipients() {
  const nameOf = useStudentName();
  return (turn: Turn) => {
    const others = coveredBy(turn).length - 1;
    const name = nameOf(turn.item.answer.submission.student);
    return others > 0 ? `${name} and ${countOf(others, "other")}` : name;
  };
}

function scoreIn({ question, turn }: Pick<FailedMark, "question" | "turn">): string {
  return formatScore(totalOf(question, turn.values, turn.item.answer.mark), question.scale.max);
}

export function LatestMark({ marks: { latest, undo } }: { marks: MarksGiven }) {
  const recipients = useRecipients();
  const { failed } = useSaving();
  const unsaved = (step: Step) =>
    failed.some(({ turn }) => turn === step.turn) ? ": not saved" : "";
  const describe = (step: Step) =>
    "saved" in step
      ? `${scoreIn(step)} for ${recipients(step.turn)}${unsaved(step)}`
      : `Skipped ${recipients(step.turn)}`;
  return (
    <div className="row">
      <p role="status" className="muted">
        {latest && describe(latest)}
      </p>
      {latest && (
        <Button variant="quiet" onClick={undo}>
          Undo
        </Button>
      )}
    </div>
  );
}

/** What stood in the way, as it is now. */
function Cause({ question, turn, error, now }: FailedMark) {
  if (!now) return <p>{error.message}</p>;
  if (now.mark && !isSecondMark(turn.item.answer) && now.revision !== turn.item.answer.revision) {
    return <StandingMark mark={now.mark} top={now.question.scale.max} />;
  }
  if (now.submission.state === "WITHDRAWN") return <p>Its grade has been withdrawn meanwhile.</p>;
  const change =
    now.question.version !== question.version
      ? "The question was edited meanwhile."
      : now.revision === turn.item.answer.revision
        ? "One of the others was marked meanwhile."
        : "It was changed meanwhile, and has no mark now.";
  return <p>{change} What still needs a mark is back in the queue, with your comment.</p>;
}

export function FailedMarks() {
  const { failed, retry, dismiss } = useSaving();
  const { may } = useStaff();
  const recipients = useRecipients();
  const unsent = failed.filter(({ error, now }) => !now && isRetryable(error));
  const notices = failed.map((mark) => {
    const { question, turn, error, now } = mark;
    const isReplaceable =
      now?.mark &&
      now.question.version === question.version &&
      (may("MANAGE") || now.mark.byAssistant);
    return (
      <Notice key={turn.item.answer.id} tone="bad">
        <p>
          <strong>
            Your {scoreIn(mark)} for {recipients(turn)}{" "}
            {hasCode(error, "UNREACHABLE") ? "may not have been saved." : "was not saved."}
          </strong>{" "}
          {turn.values.comment && <q dir="auto">{turn.values.comment}</q>}
        </p>
        <Cause {...mark} />
        <div className="row">
          {(isRetryable(error) || isReplaceable) && (
            <Button variant="quiet" onClick={() => retry(mark)}>
              {isReplaceable ? "Replace it with mine" : "Save again"}
            </Button>
          )}
          <Button variant="quiet" onClick={() => dismiss(mark)}>
            {now?.mark ? "Keep theirs" : "Dismiss"}
          </Button>
        </div>
      </Notice>
    );
  });
  if (failed.length === 0) return null;
  return (
    <div className="failed-marks stack tight">
      {unsent.length > 1 && (
        <div>
          <Button variant="quiet" onClick={() => unsent.forEach(retry)}>
            Save all {unsent.length} again
          </Button>
        </div>
      )}
      {notices}
    </div>
  );
}
