import { useState, type SubmitEvent } from "react";
import { useChange } from "../api/queries.js";
import { UpdateStaffMemberDocument, type StaffRowFragment } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { Checklist } from "../ui/checklist.js";
import { Choices } from "../ui/choices.js";
import { ErrorNotice } from "../ui/notice.js";

interface Props {
  courseId: string;
  member: StaffRowFragment;
  onDone: () => void;
}

export function RoleForm({ courseId, member, onDone }: Props) {
  const { groups } = useStaff();
  const [assistant, setAssistant] = useState(member.isAssistant);
  const [limitedTo, setLimitedTo] = useState(member.limitedTo);
  const save = useChange(UpdateStaffMemberDocument, () => {
    announce("The role is saved.");
    onDone();
  });
  const roles = [
    { value: false, label: member.awaitsLaunch ? "As the LMS says" : "Instructor" },
    { value: true, label: "Assistant" },
  ];

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const changes = { assistant, limitedTo: assistant ? limitedTo : [] };
    save.mutate({ input: { courseId, personId: member.person.id, ...changes } });
  }

  return (
    <form className="stack" onSubmit={submit}>
      {member.isAssistant && !member.namedAssistant ? (
        <p>The LMS makes them an assistant.</p>
      ) : (
        <Choices legend="Role" options={roles} value={assistant} onChange={setAssistant} />
      )}
      <p className="small muted">
        An assistant marks, but cannot change an instructor’s mark, change settings or post grades.
        A change holds at once, also in a page that they have open.
      </p>
      {assistant && groups.length > 0 && (
        <Checklist
          legend="Sees only"
          hint={
            member.limitedByLmsTo
              ? "The LMS’s own limit holds as well."
              : "With none ticked, they see the whole class."
          }
          options={groups}
          value={limitedTo}
          onChange={setLimitedTo}
        />
      )}
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" disabled={save.isPending}>
        Save role
      </Button>
    </form>
  );
}
