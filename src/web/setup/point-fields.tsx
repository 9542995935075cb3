import { useFieldArray, useFormContext, useWatch } from "react-hook-form";
import { formatNumber, formatWorth } from "../text/format.js";
import { RichField } from "../text/rich-field.js";
import { Checkbox, NumberField } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";
import { isFilled, type ItemValues, worthsIn } from "./item-values.js";
import { MergeChoice, mergesOf } from "./merge-choice.js";
import { RowList } from "./row-list.js";
import { SuggestedPoints } from "./suggested-points.js";

interface Props {
  question: number;
  language: string;
}

const capitalised = (noun: string) => noun.charAt(0).toUpperCase() + noun.slice(1);

function usePointRows(question: number, list: "keyPoints" | "deductions") {
  const { control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}.${list}` as const;
  return { list, name, rows: useWatch({ control, name }), ...useFieldArray({ control, name }) };
}

interface ListProps {
  of: ReturnType<typeof usePointRows>;
  language: string;
  noun: string;
  hint: string;
  /** What the number beside each row is called. */
  number: string;
  worths?: number[];
}

function PointRows({ of, language, noun, hint, number, worths }: ListProps) {
  const { register } = useFormContext<AssignmentValues>();
  const { list, name, rows, fields, append, remove, replace } = of;

  /** Merged key points are worth what both were. A fault costs as much once as it did. */
  function merge(place: number, into: number) {
    const [row, kept] = [rows[place], rows[into]];
    if (!row || !kept) return;
    const weight =
      list === "keyPoints" ? String(Number(kept.weight) + Number(row.weight)) : kept.weight;
    replace(rows.with(into, { ...kept, weight, merges: mergesOf(kept, row) }).toSpliced(place, 1));
  }

  return (
    <RowList
      {...{ noun, hint }}
      title={`${capitalised(noun)}s`}
      rows={fields}
      onAdd={() =>
        append(
          { savedId: null, text: "", weight: "1" },
          { focusName: `${name}.${fields.length}.text` },
        )
      }
      onRemove={remove}
      beside={(place) => (
        <MergeChoice
          {...{ noun, place }}
          rows={rows.map((row) => ({ ...row, words: row.text }))}
          onMerge={(into) => merge(place, into)}
        />
      )}
    >
      {(row) => (
        <div className="key-point-fields">
          <RichField
            compact
            rows={1}
            label={`${capitalised(noun)} ${row + 1}`}
            lang={language}
            labelHidden
            {...register(`${name}.${row}.text`)}
          />
          <NumberField
            label={`${number} ${noun} ${row + 1}`}
            labelHidden
            required
            min={0.01}
            hint={worths && formatWorth(worths[row] ?? 0)}
            {...register(`${name}.${row}.weight`)}
          />
        </div>
      )}
    </RowList>
  );
}

function describeSum(values: ItemValues): string | false {
  const sum = Number(
    worthsIn(values)
      .reduce((total, worth) => total + worth, 0)
      .toFixed(6),
  );
  const [min, max] = [Number(values.scale.min), Number(values.scale.max)];
  if (values.criteria.length > 0) {
    return values.byPoints
      ? "They add to the criteria’s sum, up to the top score."
      : "The criteria give the score, so these add nothing to it.";
  }
  if (!values.byPoints || sum === 0 || min + sum === max) return false;
  return min + sum > max
    ? `They add up to ${formatNumber(min + sum)}, and credit stops at the top score, ${formatNumber(max)}.`
    : `They add up to only ${formatNumber(min + sum)}, of a top score of ${formatNumber(max)}. If you change only the top score, they are scaled with it.`;
}

export function KeyPointFields({ question, language }: Props) {
  const { register, control } = useFormContext<AssignmentValues>();
  const points = usePointRows(question, "keyPoints");
  const values = useWatch({ control, name: `questions.${question}` });
  const reference = values.references.find(({ text }) => isFilled(text))?.text;
  const sum = describeSum(values);

  return (
    <div className="stack tight">
      <PointRows
        of={points}
        language={language}
        noun="key point"
        number={values.byPoints ? "Points for" : "Weight of"}
        worths={values.byPoints ? undefined : worthsIn(values)}
        hint={`The things that a full answer says. Markers tick them, and ${
          values.byPoints ? "each adds its points." : "they share the scale by weight."
        }`}
      />
      {points.fields.length === 0 && reference !== undefined && (
        <SuggestedPoints
          reference={reference}
          language={language}
          onConfirm={(texts) =>
            points.append(
              texts.map((text) => ({ savedId: null, text, weight: "1" })),
              { focusName: `${points.name}.0.text` },
            )
          }
        />
      )}
      {points.fields.length > 0 && (
        <>
          {sum && <p className="small">{sum}</p>}
          <Checkbox
            label="The numbers are points, not weights"
            {...register(`questions.${question}.byPoints`)}
          />
          <Checkbox
            label="Show students the key points, once they can submit no more"
            {...register(`questions.${question}.showsKeyPoints`)}
          />
        </>
      )}
    </div>
  );
}

export function DeductionFields({ question, language }: Props) {
  return (
    <PointRows
      of={usePointRows(question, "deductions")}
      language={language}
      noun="deduction"
      number="Points off for"
      hint="Faults that cost marks, each with the points that it takes off. A student whose answer has one reads it."
    />
  );
}
