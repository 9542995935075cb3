import { useFormContext } from "react-hook-form";
import { useHasJudge } from "../judge/has-judge.js";
import { RichField } from "../text/rich-field.js";
import { Checkbox } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";

export function GuidanceFields({ question }: { question: number }) {
  const { register } = useFormContext<AssignmentValues>();
  const hasJudge = useHasJudge();
  const readers = hasJudge
    ? "Markers see it, and so does the judge, a language model that reads each answer."
    : "Markers see it.";

  return (
    <div className="stack tight">
      <RichField
        compact
        label="Marking guidance"
        hint={`What earns each score, in your own words. ${readers} Students never do.`}
        {...register(`questions.${question}.guidance`)}
      />
      {hasJudge && (
        <Checkbox
          label="Send the judge’s feedback, unread, with each grade that the model gives"
          {...register(`questions.${question}.sendsDrafts`)}
        />
      )}
    </div>
  );
}
