import { useFieldArray, useFormContext, useWatch } from "react-hook-form";
import { RichField } from "../text/rich-field.js";
import { Button } from "../ui/button.js";
import { NumberField, TextField } from "../ui/fields.js";
import { BLANK_QUESTION, type AssignmentValues } from "./form-values.js";
import { type ScaleValues, scaleOfCriterion } from "./item-values.js";
import { MergeChoice, mergesOf } from "./merge-choice.js";
import { RowList } from "./row-list.js";

type CriterionPath = `questions.${number}.criteria.${number}`;

const MOST_LEVELS_OFFERED = 11;

function Scale({ name }: { name: `${`questions.${number}` | CriterionPath}.scale` }) {
  const { register } = useFormContext<AssignmentValues>();
  return (
    <div className="columns fields">
      <NumberField label="Lowest score" required min={0} {...register(`${name}.min`)} />
      <NumberField label="Top score" required min={0} {...register(`${name}.max`)} />
      <NumberField label="In steps of" required min={0} {...register(`${name}.step`)} />
    </div>
  );
}

/** Every step of a short scale, and only the ends of a long one. */
function levelsFor({ min, max, step }: ScaleValues) {
  const count = Math.round((Number(max) - Number(min)) / Number(step)) + 1;
  const scores =
    count > 1 && count <= MOST_LEVELS_OFFERED
      ? Array.from({ length: count }, (_, place) =>
          Number((Number(min) + place * Number(step)).toFixed(6)),
        )
      : [min, max];
  return scores.map((score) => ({ score: String(score), text: "" }));
}

function Levels({ name }: { name: CriterionPath }) {
  const { register, control, getValues } = useFormContext<AssignmentValues>();
  const { fields, append, remove } = useFieldArray({ control, name: `${name}.levels` });
  if (fields.length === 0) {
    const describe = () =>
      append(levelsFor(getValues(`${name}.scale`)), { focusName: `${name}.levels.0.text` });
    return (
      <>
        <Scale name={`${name}.scale`} />
        <div>
          <Button variant="quiet" onClick={describe}>
            Describe its levels
          </Button>
        </div>
      </>
    );
  }
  return (
    <RowList
      title="Levels"
      noun="level"
      hint="Each score that can be given, and what work at that level is like. Students read theirs."
      rows={fields}
      onAdd={() => append({ score: "", text: "" })}
      onRemove={remove}
    >
      {(row) => (
        <div className="level-fields">
          <NumberField
            label={`Score of level ${row + 1}`}
            labelHidden
            required
            min={0}
            {...register(`${name}.levels.${row}.score`)}
          />
          <RichField
            compact
            rows={1}
            label={`Descriptor of level ${row + 1}`}
            labelHidden
            {...register(`${name}.levels.${row}.text`)}
          />
        </div>
      )}
    </RowList>
  );
}

/** One scale for the whole answer, or a rubric whose criteria add up to it. */
export function ScaleFields({ question }: { question: number }) {
  const { register, control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}.criteria` as const;
  const { fields, append, remove, replace } = useFieldArray({ control, name });
  const rows = useWatch({ control, name });

  /** Their scores add up, so neither's levels describe the result. */
  function merge(place: number, into: number) {
    const [row, kept] = [rows[place], rows[into]];
    if (!row || !kept) return;
    const [a, b] = [scaleOfCriterion(row), scaleOfCriterion(kept)];
    const scale = {
      min: String(a.min + b.min),
      max: String(a.max + b.max),
      step: String(Math.min(a.step, b.step)),
    };
    replace(
      rows
        .with(into, { ...kept, scale, levels: [], merges: mergesOf(kept, row) })
        .toSpliced(place, 1),
    );
  }

  return (
    <>
      {fields.length === 0 && <Scale name={`questions.${question}.scale`} />}
      <RowList
        title="Rubric"
        noun="criterion"
        hint="Criteria that are scored one by one, and add up to the score. Students see them."
        rows={fields}
        onAdd={() =>
          append({
            savedId: null,
            name: "",
            description: "",
            scale: BLANK_QUESTION.scale,
            levels: [],
          })
        }
        onRemove={remove}
        beside={(place) => (
          <MergeChoice
            noun="criterion"
            place={place}
            rows={rows.map((row) => ({ ...row, words: row.name }))}
            onMerge={(into) => merge(place, into)}
          />
        )}
      >
        {(row) => (
          <div className="panel stack">
            <TextField
              label={`Criterion ${row + 1}`}
              required
              {...register(`${name}.${row}.name`)}
            />
            <RichField
              compact
              rows={1}
              label="What it rewards"
              {...register(`${name}.${row}.description`)}
            />
            <Levels name={`${name}.${row}`} />
          </div>
        )}
      </RowList>
    </>
  );
}
