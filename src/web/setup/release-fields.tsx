import { useFormContext, useWatch } from "react-hook-form";
import { MARKS_BEFORE_TRUST, MARKS_BESIDE_A_PROVEN_JUDGE } from "../../../models/model.js";
import type { Hold, ReleasePolicy } from "../generated/graphql.js";
import { useHasJudge } from "../judge/has-judge.js";
import { useIsCoursework } from "../coursework/opening.js";
import { useLmsLink } from "../staff/lms-link.js";
import { usePolicy } from "../staff/policy.js";
import { formatPercent } from "../text/format.js";
import { Checkbox, NumberField, Options, Select } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import type { AssignmentValues } from "./form-values.js";

const POLICIES: Record<ReleasePolicy, string> = {
  WHEN_CONFIDENT: "When the model is confident",
  AFTER_REVIEW: "Only after I confirm them",
  ALWAYS: "Always, at once",
};

const POLICY_HINTS: Record<ReleasePolicy, string> = {
  WHEN_CONFIDENT: `You mark the first ${MARKS_BEFORE_TRUST} answers. After that, only doubtful answers and a few random checks wait for you.`,
  AFTER_REVIEW: "Comarker suggests scores, and nothing reaches the gradebook without you.",
  ALWAYS:
    "Even before you have marked anything. Only flagged answers wait. Best for practice work.",
};

const HINTS_WITH_A_JUDGE: Partial<Record<ReleasePolicy, string>> = {
  WHEN_CONFIDENT: `You mark the first ${MARKS_BESIDE_A_PROVEN_JUDGE} answers, or up to ${MARKS_BEFORE_TRUST} if the judge does not mark as you do. After that, only doubtful answers and a few random checks wait for you.`,
  ALWAYS: "From your first mark on. Only flagged answers wait. Best for practice work.",
};

const HOLDS: Record<Hold, string> = {
  NOTHING: "Hold nothing back",
  REASONS: "Hold back the reasons",
  GRADES: "Hold back grades and reasons",
};

export function ReleaseFields() {
  const { register, control } = useFormContext<AssignmentValues>();
  const [policy, dueAt, hold, postsManually, isAnonymous] = useWatch({
    control,
    name: ["releasePolicy", "dueAt", "holdUntilDue", "postsManually", "anonymousMarking"],
  });
  const hasJudge = useHasJudge();
  const hint = (hasJudge && HINTS_WITH_A_JUDGE[policy]) || POLICY_HINTS[policy];
  const link = useLmsLink();
  const caution = !useIsCoursework() && link?.gradingCaution;
  const { requiresPerson, leastConfidence } = usePolicy();

  return (
    <section className="stack ruled">
      <h2>Grades</h2>
      {(requiresPerson || leastConfidence > 0) && (
        <Notice>
          {requiresPerson
            ? "Your institution requires a person to mark every answer, so the model only suggests. The choice below decides only whether assistants’ marks wait for you."
            : `Your institution lets a model’s score become a grade only with a confidence of ${formatPercent(leastConfidence)} or more, whatever you choose here.`}
        </Notice>
      )}
      <Select
        label="Release grades"
        hint={requiresPerson ? undefined : hint}
        {...register("releasePolicy")}
      >
        <Options labels={POLICIES} />
      </Select>
      {policy === "WHEN_CONFIDENT" && !requiresPerson && (
        <NumberField
          label="Confidence needed (%)"
          hint="The chance that you would give the same score. Higher means fewer slips and more marking."
          required
          min={0}
          max={100}
          {...register("confidencePercent")}
        />
      )}
      {(dueAt || hold !== "NOTHING") && (
        <Select
          label="Until the due date"
          hint="So that early students cannot pass on what earns marks."
          {...register("holdUntilDue")}
        >
          <Options labels={HOLDS} />
        </Select>
      )}
      <div className="stack tight">
        <Checkbox label="Hold grades as drafts until I post them" {...register("postsManually")} />
        {postsManually && (
          <p className="small muted">
            Whatever would be released becomes a draft. Students and the gradebook get it only when
            you post it under Overview.
          </p>
        )}
        <Checkbox label="Mark anonymously" {...register("anonymousMarking")} />
        {isAnonymous && (
          <p className="small muted">
            No marker, you included, is told whose work is whose. A name that a student wrote in an
            answer or a file stays there.
            {!postsManually &&
              " The gradebook shows each grade by name, so hold them as drafts too."}
          </p>
        )}
      </div>
      {caution && <p className="small muted">{caution}</p>}
    </section>
  );
}
