import type { OwnWorkFragment, StudentAssignmentFragment } from "../generated/graphql.js";
import { countOf, formatTime } from "../text/format.js";

export interface WorkProps {
  assignment: StudentAssignmentFragment;
  work: OwnWorkFragment;
}

function describeAttempts(left: number | null): string {
  if (left === null) return "Any number of attempts";
  return left === 0 ? "No attempts left" : `${countOf(left, "attempt")} left`;
}

export function Terms({ assignment, work }: WorkProps) {
  const { dueAt, attemptsLeft, submissions } = work;
  const severalAttempts = submissions.length + (attemptsLeft ?? Infinity) > 1;
  const terms = [
    countOf(assignment.maxPoints, "point"),
    dueAt && `Due ${formatTime(dueAt)}`,
    describeAttempts(attemptsLeft),
    severalAttempts && `The ${assignment.countedAttempt.toLowerCase()} counts`,
  ];
  return <p className="muted">{terms.filter(Boolean).join(" · ")}</p>;
}
