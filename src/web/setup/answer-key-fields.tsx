import { useFieldArray, useFormContext, useWatch } from "react-hook-form";
import { Checkbox, NumberField, TextArea, TextField } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";
import { RowList } from "./row-list.js";
import { SuggestedPoints } from "./suggested-points.js";

interface Props {
  question: number;
  language: string;
}

export function ReferenceFields({ question, language }: Props) {
  const { register, control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}.references` as const;
  const { fields, append, remove } = useFieldArray({ control, name });

  return (
    <RowList
      title="Reference answers"
      noun="reference answer"
      hint="Answers that earn the top score. Comarker starts from them, and students never see them."
      rows={fields}
      onAdd={() => append({ text: "" })}
      onRemove={remove}
    >
      {(row) => (
        <TextArea
          label={`Reference answer ${row + 1}`}
          labelHidden
          lang={language}
          {...register(`${name}.${row}.text`)}
        />
      )}
    </RowList>
  );
}

export function KeyPointFields({ question, language }: Props) {
  const { register, control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}.keyPoints` as const;
  const { fields, append, remove } = useFieldArray({ control, name });
  const references = useWatch({ control, name: `questions.${question}.references` });
  const reference = references.find(({ text }) => text.trim() !== "")?.text;

  return (
    <div className="stack tight">
      <RowList
        title="Key points"
        noun="key point"
        hint="The things that a full answer says, each with a weight. You will see which ones the class misses."
        rows={fields}
        onAdd={() => append({ savedId: null, text: "", weight: "1" })}
        onRemove={remove}
      >
        {(row) => (
          <div className="key-point-fields">
            <TextField
              label={`Key point ${row + 1}`}
              lang={language}
              labelHidden
              {...register(`${name}.${row}.text`)}
            />
            <NumberField
              label={`Weight of key point ${row + 1}`}
              labelHidden
              required
              min={0.01}
              {...register(`${name}.${row}.weight`)}
            />
          </div>
        )}
      </RowList>
      {fields.length === 0 && reference !== undefined && (
        <SuggestedPoints
          reference={reference}
          language={language}
          onConfirm={(points) =>
            append(
              points.map((text) => ({ savedId: null, text, weight: "1" })),
              { focusName: `${name}.0.text` },
            )
          }
        />
      )}
      {fields.length > 0 && (
        <Checkbox
          label="Show students the key points, once they can submit no more"
          {...register(`questions.${question}.showsKeyPoints`)}
        />
      )}
    </div>
  );
}

export function WrongIdeaFields({ question, language }: Props) {
  const { register, control } = useFormContext<AssignmentValues>();
  const name = `questions.${question}.wrongIdeas` as const;
  const { fields, append, remove } = useFieldArray({ control, name });

  return (
    <RowList
      title="Wrong ideas"
      noun="wrong idea"
      hint="Mistakes to look for, each as a statement. An answer that makes one and would earn credit goes to you. Students never see them."
      rows={fields}
      onAdd={() => append({ text: "" })}
      onRemove={remove}
    >
      {(row) => (
        <TextField
          label={`Wrong idea ${row + 1}`}
          labelHidden
          lang={language}
          {...register(`${name}.${row}.text`)}
        />
      )}
    </RowList>
  );
}
