import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/request.js";
import { type CourseworkQuery, TakeActivityDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";
import { Table } from "../ui/table.js";
import { showWhatIsOpen, useOpening } from "./opening.js";
import { StartingChoices, USUAL_CHOICES } from "./starting-choices.js";

type Listed = CourseworkQuery["coursework"]["activities"][number];

const KINDS = { ASSIGNMENT: "Assignment", QUIZ: "Quiz" };

function Taking({ activity: { kind, id } }: { activity: Listed }) {
  const [choices, setChoices] = useState(USUAL_CHOICES);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => request(TakeActivityDocument, { kind, id, ...choices }),
    onSuccess: showWhatIsOpen,
  });
  return (
    <>
      <p>
        Its work is copied here, now and as it comes in. A grade that someone gives in the LMS is
        never replaced without your word.
      </p>
      <StartingChoices value={choices} onChange={setChoices} />
      <ErrorNotice error={error} />
      <div>
        <Button variant="primary" disabled={isPending} onClick={() => mutate()}>
          Bring the work in
        </Button>
      </div>
    </>
  );
}

function Action({ activity, mayManage }: { activity: Listed; mayManage: boolean }) {
  const { title, obstacle, assignmentId } = activity;
  const opening = useOpening();
  if (assignmentId) {
    return (
      <div className="stack tight">
        <div>
          <Button
            variant="primary"
            disabled={opening.isPending}
            aria-label={`Open: ${title}`}
            onClick={() => opening.mutate(assignmentId)}
          >
            Open
          </Button>
        </div>
        <ErrorNotice error={opening.error} />
      </div>
    );
  }
  if (obstacle || !mayManage) {
    return <p className="small muted">{obstacle ?? "An instructor must pick it first."}</p>;
  }
  return (
    <Popover
      title={title}
      trigger={<Button aria-label={`Mark it here: ${title}`}>Mark it here</Button>}
    >
      {() => <Taking activity={activity} />}
    </Popover>
  );
}

export function ActivityTable({
  activities,
  mayManage,
}: {
  activities: Listed[];
  mayManage: boolean;
}) {
  if (activities.length === 0) return <p>This course has none that the LMS lets you grade.</p>;
  return (
    <Table label="Assignments and quizzes" headings={["Name", "Kind", "In Comarker"]}>
      {activities.map((activity) => (
        <tr key={`${activity.kind} ${activity.id}`}>
          <th scope="row" dir="auto">
            {activity.title}
          </th>
          <td>{KINDS[activity.kind]}</td>
          <td>
            <Action activity={activity} mayManage={mayManage} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
