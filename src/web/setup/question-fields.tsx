import { useController, useFormContext } from "react-hook-form";
import { Choices } from "../ui/choices.js";
import { Disclosure } from "../ui/disclosure.js";
import { NumberField, TextArea } from "../ui/fields.js";
import { KeyPointFields, ReferenceFields } from "./answer-key-fields.js";
import type { AssignmentValues } from "./form-values.js";
import { GuidanceFields } from "./guidance-fields.js";
import { SampleAnswer } from "./sample-answer.js";
import { ScaleFields } from "./scale-fields.js";

const KINDS = [
  { value: "SHORT_ANSWER", label: "Short answer" },
  { value: "ESSAY", label: "Essay" },
] as const;

export function QuestionFields({ question }: { question: number }) {
  const { register, control, getValues } = useFormContext<AssignmentValues>();
  const name = `questions.${question}` as const;
  const { field: kind } = useController({ control, name: `${name}.kind` });

  return (
    <div className="stack roomy">
      <TextArea label="Question" required {...register(`${name}.text`)} />
      <Choices
        legend="Students write"
        options={KINDS}
        value={kind.value}
        onChange={kind.onChange}
      />
      <ReferenceFields question={question} />
      <KeyPointFields question={question} />
      <GuidanceFields question={question} />
      <ScaleFields question={question} />
      <Disclosure summary="Source text, word limits and points">
        <TextArea
          label="Source text"
          hint="A passage that students read first, and may quote."
          {...register(`${name}.sourceText`)}
        />
        <div className="columns fields">
          <NumberField
            label="Fewest words"
            min={1}
            step={1}
            placeholder="No limit"
            {...register(`${name}.minWords`)}
          />
          <NumberField
            label="Most words"
            min={1}
            step={1}
            placeholder="No limit"
            {...register(`${name}.maxWords`)}
          />
          <NumberField
            label="Points in the grade"
            min={0}
            placeholder="The top score"
            {...register(`${name}.points`)}
          />
        </div>
      </Disclosure>
      <Disclosure summary="Try a sample answer">
        <SampleAnswer readQuestion={() => getValues(name)} />
      </Disclosure>
    </div>
  );
}
