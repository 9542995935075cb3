import type { ReactNode } from "react";
import { reloadQueries } from "../api/queries.js";
import { useSubscription } from "../api/subscription.js";
import {
  SubmissionChangedDocument,
  type AttemptFragment,
  type StudentAssignmentFragment,
} from "../generated/graphql.js";
import { standingGrade, StandingNotice } from "../standing/standing.js";
import { formatTime } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { takeFocus } from "../ui/focus.js";
import { Appeal } from "./appeal.js";
import { ATTEMPT_STATES } from "./attempt-state.js";
import { authorOf, AUTHORS } from "./feedback.js";
import { MarkedAnswers } from "./marked-answers.js";

interface Props {
  assignment: StudentAssignmentFragment;
  attempt: AttemptFragment;
  focused: boolean;
  /** What the student can do next. */
  children: ReactNode;
}

function describeGivers({ parts }: NonNullable<AttemptFragment["grade"]>): string {
  const authors = [...new Set(parts.map((part) => AUTHORS[authorOf(part)]))];
  return authors.length > 1
    ? `Given partly by ${authors.join(", and partly by ")}`
    : `Given by ${authors[0] ?? AUTHORS.INSTRUCTOR}`;
}

/** The latest attempt, kept up to date as it is marked. */
export function Attempt({ assignment, attempt, focused, children }: Props) {
  useSubscription(SubmissionChangedDocument, attempt.id, () => void reloadQueries());
  const { grade, submittedAt, late } = attempt;
  const { name, detail } = ATTEMPT_STATES[attempt.state];

  return (
    <div className="stack roomy">
      <StandingNotice of={attempt} />
      <div className="panel row spread" aria-live="polite">
        <div>
          <h2 tabIndex={-1} ref={focused ? takeFocus : undefined}>
            {name}
          </h2>
          <p>
            {attempt.otherGrade?.kept
              ? "Given in the gradebook"
              : grade
                ? describeGivers(grade)
                : detail}
          </p>
          <p className="small muted">
            Attempt {attempt.attempt}, submitted {formatTime(submittedAt)}{" "}
            {late && <Badge tone="caution">Late</Badge>}
          </p>
        </div>
        {standingGrade(attempt) && (
          <section aria-label="Grade" className="figure">
            {standingGrade(attempt)}
          </section>
        )}
      </div>
      {grade && assignment.reasonsHeld && (
        <p className="muted">The reasons will be shown after the due date.</p>
      )}
      <MarkedAnswers assignment={assignment} attempt={attempt} />
      <Appeal attempt={attempt}>{children}</Appeal>
    </div>
  );
}
