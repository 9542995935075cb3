import { useController, useFormContext } from "react-hook-form";
import { RichField } from "../text/rich-field.js";
import { Choices } from "../ui/choices.js";
import { Disclosure } from "../ui/disclosure.js";
import { NumberField } from "../ui/fields.js";
import { ReferenceFields, WrongIdeaFields } from "./answer-key-fields.js";
import type { AssignmentValues } from "./form-values.js";
import { GuidanceFields } from "./guidance-fields.js";
import { LanguageField, useLanguage } from "./language-field.js";
import { DeductionFields, KeyPointFields } from "./point-fields.js";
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
  const language = useLanguage(question);

  return (
    <div className="stack roomy">
      <RichField label="Question" required lang={language} {...register(`${name}.text`)} />
      <Choices
        legend="Students write"
        options={KINDS}
        value={kind.value}
        onChange={kind.onChange}
      />
      <LanguageField question={question} language={language} />
      <ReferenceFields question={question} language={language} />
      <KeyPointFields question={question} language={language} />
      <DeductionFields question={question} language={language} />
      <WrongIdeaFields question={question} language={language} />
      <GuidanceFields question={question} />
      <ScaleFields question={question} />
      {kind.value === "SHORT_ANSWER" && (
        <div className="row">
          <NumberField
            label="Tolerance for numbers, in percent"
            hint="How far a number may be from the one in your answer."
            min={0}
            max={100}
            placeholder="0"
            {...register(`${name}.tolerancePercent`)}
          />
        </div>
      )}
      <Disclosure summary="Source text, word limits and points">
        <RichField
          label="Source text"
          lang={language}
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
        <SampleAnswer language={language} readQuestion={() => getValues(name)} />
      </Disclosure>
    </div>
  );
}
