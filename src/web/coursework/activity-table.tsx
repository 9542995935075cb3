import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/request.js";
import { type CourseworkQuery, TakeActivityDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice } from "../ui/notice.js";
import { Table } from "../ui/table.js";
import { showWhatIsOpen, useOpening } from "./opening.js";
import { StartingChoices, USUAL_CHOICES } from "./starting-choices.js";

type Listed = CourseworkQuery["coursework"]["activities"][number];

const KINDS = { ASSIGNMENT: "Assignment", QUIZ: "Quiz" };

const keyOf = ({ kind, id }: Listed) => `${kind} ${id}`;

function Taking({ activity: { kind, id, title } }: { activity: Listed }) {
  const [choices, setChoices] = useState(USUAL_CHOICES);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => request(TakeActivityDocument, { kind, id, ...choices }),
    onSuccess: showWhatIsOpen,
  });
  return (
    <section className="panel stack measure" aria-label={title} tabIndex={-1} ref={takeFocus}>
      <h3 dir="auto">{title}</h3>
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
    </section>
  );
}

interface Row {
  activity: Listed;
  mayManage: boolean;
  onChoose: () => void;
}

function Action({ activity, mayManage, onChoose }: Row) {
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
    <Button aria-label={`Mark it here: ${title}`} onClick={onChoose}>
      Mark it here
    </Button>
  );
}

export function ActivityTable({
  activities,
  mayManage,
}: {
  activities: Listed[];
  mayManage: boolean;
}) {
  const [chosen, setChosen] = useState<Listed>();
  if (activities.length === 0) return <p>This course has none that the LMS lets you grade.</p>;
  return (
    <>
      <Table label="Assignments and quizzes" headings={["Name", "Kind", "In Comarker"]}>
        {activities.map((activity) => (
          <tr key={keyOf(activity)}>
            <th scope="row" dir="auto">
              {activity.title}
            </th>
            <td>{KINDS[activity.kind]}</td>
            <td>
              <Action {...{ activity, mayManage }} onChoose={() => setChosen(activity)} />
            </td>
          </tr>
        ))}
      </Table>
      {chosen && <Taking key={keyOf(chosen)} activity={chosen} />}
    </>
  );
}
