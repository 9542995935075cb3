import { useState } from "react";
import { useFormContext, useFormState, useWatch } from "react-hook-form";
import { useChange } from "../api/queries.js";
import { useLeaveWarning } from "../frame/leave-warning.js";
import { UpdateAssignmentDocument, type StaffAssignmentFragment } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { AssignmentForm } from "./assignment-form.js";
import { editEffects } from "./edit-effects.js";
import { assignmentInput, assignmentValues, type AssignmentValues } from "./form-values.js";

function Effects({ saved }: { saved: AssignmentValues }) {
  const { control, getValues } = useFormContext<AssignmentValues>();
  const effects = useWatch({ control, compute: () => editEffects(saved, getValues()) });
  if (effects.length === 0) return null;

  return (
    <Notice tone="caution">
      <strong>Students have already submitted. If you save:</strong>
      <ul className="bullets">
        {effects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
        <li>Grades that are already released stay as they are.</li>
      </ul>
    </Notice>
  );
}

export function SettingsPage({ assignment }: { assignment: StaffAssignmentFragment }) {
  // Each save starts the form afresh, so that new questions have their ids.
  const [saves, setSaves] = useState(0);
  const update = useChange(UpdateAssignmentDocument, () => setSaves(saves + 1));
  const saved = assignmentValues(assignment);
  const hasAnswers = assignment.questions.some(({ progress }) => progress.answers > 0);

  return (
    <AssignmentForm
      key={saves}
      initial={saved}
      onSubmit={(values) => update.mutate({ id: assignment.id, input: assignmentInput(values) })}
    >
      {hasAnswers && <Effects saved={saved} />}
      <ErrorNotice error={update.error} />
      <div className="row">
        <Button type="submit" variant="primary" disabled={update.isPending}>
          Save changes
        </Button>
        <SaveState saved={update.isSuccess} />
      </div>
    </AssignmentForm>
  );
}

function SaveState({ saved }: { saved: boolean }) {
  const { isDirty } = useFormState();
  useLeaveWarning(isDirty);
  if (isDirty) return <p className="muted">Your changes are not saved yet.</p>;
  if (!saved) return null;
  return (
    <section tabIndex={-1} ref={takeFocus} className="muted">
      Your changes are saved.
    </section>
  );
}
