import { useState, type SubmitEvent } from "react";
import { oneLine } from "../../markup/plain-text.js";
import { useChange } from "../api/queries.js";
import { AllocateMarkingDocument, type MarkerRowFragment } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { Checklist } from "../ui/checklist.js";
import { ErrorNotice } from "../ui/notice.js";

const LABEL_LENGTH = 60;

export function AllocationForm(props: { marker: MarkerRowFragment; onDone: () => void }) {
  const { markerId, allocation } = props.marker;
  const { assignment, groups } = useStaff();
  const questions = assignment.questions.map(({ id, text }, index) => ({
    id,
    label: `${index + 1}. ${oneLine(text).slice(0, LABEL_LENGTH)}`,
  }));
  const [questionIds, setQuestionIds] = useState(
    questions.flatMap(({ id }) => (allocation?.questionIds.includes(id) ? id : [])),
  );
  const [groupIds, setGroupIds] = useState(allocation?.groupIds ?? []);
  const save = useChange(AllocateMarkingDocument, () => {
    announce("The share is saved.");
    props.onDone();
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save.mutate({ input: { assignmentId: assignment.id, markerId, questionIds, groupIds } });
  }

  return (
    <form className="stack" onSubmit={submit}>
      <Checklist
        legend="Questions"
        hint="With none ticked, any question."
        options={questions}
        value={questionIds}
        onChange={setQuestionIds}
      />
      {groups.length > 0 && (
        <Checklist
          legend="Sections and groups"
          hint="With none ticked, any student."
          options={groups}
          value={groupIds}
          onChange={setGroupIds}
        />
      )}
      <p role="status" className="muted">
        {questionIds.length + groupIds.length === 0
          ? "They will be offered whatever is allocated to nobody else."
          : "Only they, and anyone with the same share, will be offered these answers."}
      </p>
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" disabled={save.isPending}>
        Save share
      </Button>
    </form>
  );
}
