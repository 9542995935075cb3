import type { AttemptFragment, StudentAssignmentFragment } from "../generated/graphql.js";
import { formatScore, formatTime } from "../text/format.js";
import { Disclosure } from "../ui/disclosure.js";
import { Appeal } from "./appeal.js";
import { ATTEMPT_STATES } from "./attempt-state.js";
import { MarkedAnswers } from "./marked-answers.js";

function summarise({ attempt, grade, state, counts, late }: AttemptFragment): string {
  const outcome = grade ? formatScore(grade.points, grade.maxPoints) : ATTEMPT_STATES[state].name;
  return [`Attempt ${attempt}`, outcome, late && "Late", counts && "This one counts"]
    .filter(Boolean)
    .join(" · ");
}

export function EarlierAttempts(props: {
  assignment: StudentAssignmentFragment;
  attempts: AttemptFragment[];
}) {
  if (props.attempts.length === 0) return null;
  return (
    <section className="stack ruled">
      <h2>Earlier attempts</h2>
      {props.attempts.toReversed().map((attempt) => (
        <Disclosure key={attempt.id} summary={summarise(attempt)}>
          <p className="small muted">Submitted {formatTime(attempt.submittedAt)}</p>
          <MarkedAnswers questions={props.assignment.questions} attempt={attempt} />
          <Appeal attempt={attempt} />
        </Disclosure>
      ))}
    </section>
  );
}
