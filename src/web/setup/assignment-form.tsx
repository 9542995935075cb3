import { useEffect, useEffectEvent, type ReactNode } from "react";
import { FormProvider, useForm, useFormContext } from "react-hook-form";
import { TextField } from "../ui/fields.js";
import { type AssignmentValues, BLANK_QUESTION } from "./form-values.js";
import { QuestionList } from "./question-list.js";
import { ReleaseFields } from "./release-fields.js";
import { TermsFields } from "./terms-fields.js";

interface Props {
  initial: AssignmentValues;
  onChange: (values: AssignmentValues) => void;
  onSubmit: (values: AssignmentValues) => void;
  /** The submit button, and whatever belongs beside it. */
  children: ReactNode;
}

export function ValuesForm({ initial, onChange, onSubmit, children }: Props) {
  // What the browser kept of a form may be from a release with fewer fields.
  const questions = initial.questions.map((question) => ({ ...BLANK_QUESTION, ...question }));
  const form = useForm({ defaultValues: { ...initial, questions } });
  const report = useEffectEvent(() => onChange(structuredClone(form.getValues())));
  useEffect(
    () => form.subscribe({ formState: { values: true }, callback: () => report() }),
    [form],
  );

  return (
    <FormProvider {...form}>
      <form
        className="stack roomy measure"
        onSubmit={(event) => void form.handleSubmit(onSubmit)(event)}
        onKeyDown={(event) => {
          // Enter in one field of a long form must not create a half-written assignment.
          if (event.key === "Enter" && event.target instanceof HTMLInputElement)
            event.preventDefault();
        }}
      >
        {children}
      </form>
    </FormProvider>
  );
}

function AllFields({ children }: Pick<Props, "children">) {
  const { register } = useFormContext<AssignmentValues>();
  return (
    <>
      <TextField label="Title" required maxLength={255} {...register("title")} />
      <QuestionList />
      <TermsFields />
      <ReleaseFields />
      <div className="stack ruled">{children}</div>
    </>
  );
}

export function AssignmentForm({ children, ...props }: Props) {
  return (
    <ValuesForm {...props}>
      <AllFields>{children}</AllFields>
    </ValuesForm>
  );
}
