import type { OverviewQuery } from "../generated/graphql.js";
import { useStudentName } from "../staff/staff-context.js";
import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";

interface Props {
  answers: NonNullable<OverviewQuery["assignment"]>["waitingConcerns"];
  onOpen: (submissionId: string) => void;
}

export function WaitingConcerns({ answers, onOpen }: Props) {
  const nameOf = useStudentName();
  if (answers.length === 0) return null;
  return (
    <Notice tone="bad">
      <strong>The writer may be at risk in {countOf(answers.length, "answer")}</strong>
      <ul className="stack tight">
        {answers.map(({ id, question, concern, submission }) => (
          <li key={id}>
            <Button variant="quiet" onClick={() => onOpen(submission.id)}>
              Read the answer of <bdi>{nameOf(submission.student)}</bdi>
              {submission.attempt > 1 && `, attempt ${submission.attempt}`}
            </Button>
            <q className="excerpt" dir="auto" lang={question.language}>
              {concern?.passages[0]?.text}
            </q>
          </li>
        ))}
      </ul>
      <p className="small">Each stays here until an instructor has read and acknowledged it.</p>
    </Notice>
  );
}
