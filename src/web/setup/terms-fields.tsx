import { useFormContext, useWatch } from "react-hook-form";
import { useIsCoursework } from "../coursework/opening.js";
import type { CountedAttempt } from "../generated/graphql.js";
import { useLmsLink } from "../staff/lms-link.js";
import { formatTime } from "../text/format.js";
import { TIME_ZONE } from "../text/local-time.js";
import { Checkbox, NumberField, Options, Select, TextField } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";

const COUNTED_ATTEMPTS: Record<CountedAttempt, string> = {
  LATEST: "The latest",
  BEST: "The best",
  FIRST: "The first",
};

export function TermsFields() {
  const { register, control } = useFormContext<AssignmentValues>();
  const dueAt = useWatch({ control, name: "dueAt" });
  const launched = useLmsLink();
  const isCoursework = useIsCoursework();
  const link = isCoursework ? { setsDueDate: true, dueAt } : launched;

  return (
    <section className="stack ruled">
      <h2>Attempts and due date</h2>
      {isCoursework && (
        <p className="small muted">
          Students hand in elsewhere, so these refuse no work, and the LMS decides which attempt
          counts. They decide only when feedback may name the key points.
        </p>
      )}
      <div className="columns fields">
        <NumberField
          label="Attempts"
          hint="Empty allows any number."
          min={1}
          step={1}
          {...register("maxAttempts")}
        />
        <Select label="Attempt that counts" {...register("countedAttempt")}>
          <Options labels={COUNTED_ATTEMPTS} />
        </Select>
      </div>
      {link?.setsDueDate ? (
        <TextField
          label="Due date"
          readOnly
          value={link.dueAt ? formatTime(link.dueAt) : "None"}
          hint="Your LMS sets this. Change it there, then open this activity again."
        />
      ) : (
        <TextField
          label="Due date"
          type="datetime-local"
          hint={`Optional. In your time zone, ${TIME_ZONE}.`}
          {...register("dueAt")}
        />
      )}
      {dueAt && (
        <Checkbox label="Accept late work, and show it as late" {...register("acceptsLateWork")} />
      )}
    </section>
  );
}
