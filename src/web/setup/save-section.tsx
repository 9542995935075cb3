import { useFormContext, useFormState, useWatch } from "react-hook-form";
import { useLeaveWarning } from "../frame/leave-warning.js";
import type { StaffAssignmentFragment } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { EditChoices } from "./edit-choices.js";
import { editEffects } from "./edit-effects.js";
import type { Asked, Opening, useEditing } from "./editing.js";
import type { AssignmentValues } from "./form-values.js";
import { RegradePreview } from "./regrade-preview.js";

function Effects({
  assignment,
  saved,
}: {
  assignment: StaffAssignmentFragment;
  saved: AssignmentValues;
}) {
  const { control, getValues } = useFormContext<AssignmentValues>();
  // They depend on the assignment too, whose first answer may come in while the form is open.
  useWatch({ control });
  const effects = editEffects(assignment, saved, getValues());
  if (effects.length === 0) return null;

  return (
    <Notice tone="caution">
      <strong>If you save:</strong>
      <ul className="bullets">
        {effects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
    </Notice>
  );
}

/** What saving will do, what came of it, and the button. */
export function SaveSection({
  assignment,
  editing,
}: {
  assignment: StaffAssignmentFragment;
  editing: ReturnType<typeof useEditing>;
}) {
  const { opening, asked, isPending } = editing;
  return (
    <>
      {opening.cause === "unsaved" && (
        <Notice tone="caution">
          <p>The form has changes that you made and have not saved.</p>
          <div>
            <Button variant="quiet" onClick={editing.discard}>
              Discard them
            </Button>
          </div>
        </Notice>
      )}
      {opening.cause === "clash" && (
        <section tabIndex={-1} ref={takeFocus}>
          <Notice tone="bad">
            Nothing was saved, because the assignment was changed after you opened this page. The
            form now has those changes, with yours on top. Check it, and save again.
          </Notice>
        </section>
      )}
      {opening.replaced.length > 0 && (
        <Notice tone="caution">
          <p>Where you both changed a field, the form has yours. Saving replaces these:</p>
          <ul className="bullets">
            {opening.replaced.map((text, index) => (
              <li key={index}>
                <q dir="auto">{text}</q>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <EditChoices saved={assignment.questions} />
      <Effects assignment={assignment} saved={opening.saved} />
      <ErrorNotice error={editing.error} />
      <SaveButton asked={asked} disabled={isPending} />
      <SaveState cause={opening.cause} />
    </>
  );
}

/** A preview holds only for the values that it was made from. */
function SaveButton({ asked, disabled }: { asked: Asked | undefined; disabled: boolean }) {
  const { control, getValues } = useFormContext<AssignmentValues>();
  const isPreviewed =
    useWatch({ control, compute: () => JSON.stringify(getValues()) }) === asked?.about;
  return (
    <>
      {asked && isPreviewed && (
        <section tabIndex={-1} ref={takeFocus} aria-label="Regrade">
          <RegradePreview {...asked.regrade} />
        </section>
      )}
      <div>
        <Button type="submit" variant="primary" disabled={disabled}>
          {isPreviewed ? "Save and regrade" : "Save changes"}
        </Button>
      </div>
    </>
  );
}

function SaveState({ cause }: Pick<Opening, "cause">) {
  const isUnsaved = useFormState().isDirty || cause === "clash" || cause === "unsaved";
  useLeaveWarning(isUnsaved);
  if (isUnsaved) return <p className="muted">Your changes are not saved yet.</p>;
  if (cause !== "saved") return null;
  return (
    <section tabIndex={-1} ref={takeFocus} className="muted">
      Your changes are saved.
    </section>
  );
}
