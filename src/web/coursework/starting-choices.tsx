import type { ReleasePolicy } from "../generated/graphql.js";
import { usePolicy } from "../staff/policy.js";
import { Checkbox, Options, Select } from "../ui/fields.js";

export interface Choices {
  takesMarks: boolean;
  releasePolicy: ReleasePolicy;
}

/** With enough marks from the LMS, a model could release grades before anyone had seen the work here. */
export const USUAL_CHOICES: Choices = { takesMarks: true, releasePolicy: "AFTER_REVIEW" };

const POLICIES = {
  AFTER_REVIEW: "Only after I confirm them",
  WHEN_CONFIDENT: "When the model is confident",
};

export function StartingChoices({
  value,
  onChange,
}: {
  value: Choices;
  onChange: (value: Choices) => void;
}) {
  const { requiresPerson } = usePolicy();
  return (
    <>
      {!requiresPerson && (
        <Select
          label="Release grades"
          hint="Under Settings you can change this, and add reference answers."
          value={value.releasePolicy}
          onChange={({ target }) =>
            onChange({ ...value, releasePolicy: target.value as ReleasePolicy })
          }
        >
          <Options labels={POLICIES} />
        </Select>
      )}
      <Checkbox
        label="Let the model learn from marks that were already given"
        checked={value.takesMarks}
        onChange={({ target }) => onChange({ ...value, takesMarks: target.checked })}
      />
    </>
  );
}
