import { useFieldArray, useFormContext } from "react-hook-form";
import { TextArea, TextField } from "../ui/fields.js";
import type { AssignmentValues } from "./form-values.js";
import { RowList } from "./row-list.js";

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
