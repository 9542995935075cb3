import type { ReactNode } from "react";
import type { AnswerWithStudentFragment } from "../generated/graphql.js";
import { useStudentName } from "../staff/staff-context.js";
import { countOf } from "../text/format.js";
import { Badge } from "../ui/badge.js";

export function AnswerHeading({
  answer,
  children,
}: {
  answer: AnswerWithStudentFragment;
  children?: ReactNode;
}) {
  const { student, attempt, late } = answer.submission;
  const nameOf = useStudentName();
  return (
    <p className="row">
      <strong dir="auto">{nameOf(student)}</strong>
      <span className="small muted">
        {countOf(answer.wordCount, "word")}
        {attempt > 1 && ` · Attempt ${attempt}`}
      </span>
      {late && <Badge tone="caution">Late</Badge>}
      {children}
    </p>
  );
}
