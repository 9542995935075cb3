import { useState, type SubmitEvent } from "react";
import { useChange } from "../api/queries.js";
import { useIsCoursework } from "../coursework/opening.js";
import { SetAbsenceDocument, type Absence } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { Choices } from "../ui/choices.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

interface Props {
  students: { id: string; dueAt: string | null }[];
  given?: Absence | null;
  onDone: () => void;
}

const CHOICES = [
  { value: "ZERO", label: "A zero" },
  { value: "EXCUSED", label: "An excusal" },
  { value: null, label: "Neither" },
] as const;

export function AbsenceForm({ students, given, onDone }: Props) {
  const { assignment, excusalSteps } = useStaff();
  const isCoursework = useIsCoursework();
  const [absence, setAbsence] = useState<Absence | null | undefined>(given ?? undefined);
  const [isEarly] = useState(() =>
    students.some(({ dueAt }) => dueAt && new Date(dueAt) > new Date()),
  );
  const save = useChange(SetAbsenceDocument, () => {
    announce("It is saved.");
    onDone();
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const studentIds = students.map(({ id }) => id);
    save.mutate({ input: { assignmentId: assignment.id, studentIds, absence } });
  }

  return (
    <form className="stack" onSubmit={submit}>
      <Choices
        legend="For handing in nothing"
        options={CHOICES}
        value={absence}
        onChange={setAbsence}
      />
      {isCoursework && (
        <Notice tone="caution">
          For work that is handed in outside Comarker, this is only your own record. Enter it in the
          LMS too.
        </Notice>
      )}
      <div className="stack tight" aria-live="polite">
        {absence === "ZERO" && !isCoursework && (
          <p>
            {assignment.postsManually
              ? "The zero is a draft until you post it."
              : "The zero goes out like any other grade."}{" "}
            It may replace an excusal that was entered only in the gradebook, which Comarker cannot
            see.
          </p>
        )}
        {absence === "ZERO" && isEarly && (
          <Notice tone="caution">The due date has not passed yet.</Notice>
        )}
        {absence === "EXCUSED" && !isCoursework && (
          <p>
            Their page says so at once. Comarker cannot tell a gradebook of an excusal, so the cell
            is left empty. {excusalSteps}
          </p>
        )}
        {absence === null && !isCoursework && <p>A zero is taken out of the gradebook again.</p>}
        {absence && <p className="muted">If they hand work in later, it takes its place.</p>}
      </div>
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" disabled={absence === undefined || save.isPending}>
        Save
      </Button>
    </form>
  );
}
