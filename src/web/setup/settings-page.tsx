import type { StaffAssignmentFragment } from "../generated/graphql.js";
import { LostPin } from "../model/lost-pin.js";
import { AssignmentForm } from "./assignment-form.js";
import { useEditing } from "./editing.js";
import { SaveSection } from "./save-section.js";

export function SettingsPage({ assignment }: { assignment: StaffAssignmentFragment }) {
  const editing = useEditing(assignment);
  const { opening } = editing;

  return (
    <AssignmentForm
      key={opening.count}
      initial={opening.values}
      onChange={editing.remember}
      onSubmit={editing.save}
    >
      <SaveSection assignment={assignment} editing={editing} />
      {assignment.questions.map((question) => (
        <LostPin key={question.id} question={question} />
      ))}
    </AssignmentForm>
  );
}
