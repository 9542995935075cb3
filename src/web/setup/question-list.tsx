import { useFieldArray, useFormContext } from "react-hook-form";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { BLANK_QUESTION, type AssignmentValues, type QuestionValues } from "./form-values.js";
import { QuestionFields } from "./question-fields.js";
import { ReusedQuestion, ReusePicker } from "./reuse-picker.js";

export function QuestionList() {
  const { control, getValues } = useFormContext<AssignmentValues>();
  const { fields, append, remove, move, update } = useFieldArray({ control, name: "questions" });

  function add(question: QuestionValues) {
    append(question, { focusName: `questions.${fields.length}.text` });
  }

  function reuse(reused: QuestionValues["reused"]) {
    const question = { ...BLANK_QUESTION, reused };
    const last = fields.length - 1;
    const existing = getValues(`questions.${last}`);
    if (!existing.savedId && !existing.reused && !existing.text) update(last, question);
    else add(question);
    announce("The question was added.");
  }

  return (
    <>
      {fields.map((field, index) => (
        <section key={field.id} className="stack ruled" aria-labelledby={field.id}>
          <div className="row spread">
            <h2 id={field.id}>{fields.length > 1 ? `Question ${index + 1}` : "The question"}</h2>
            <div className="row">
              {index > 0 && (
                <Button variant="quiet" onClick={() => move(index, index - 1)}>
                  Move up
                </Button>
              )}
              {(fields.length > 1 || field.reused) && (
                <Button
                  variant="quiet"
                  onClick={() =>
                    fields.length > 1 ? remove(index) : update(index, BLANK_QUESTION)
                  }
                >
                  Remove question
                </Button>
              )}
            </div>
          </div>
          {field.reused ? (
            <ReusedQuestion {...field.reused} />
          ) : (
            <QuestionFields question={index} />
          )}
        </section>
      ))}
      <div className="row">
        <Button onClick={() => add(BLANK_QUESTION)}>Add a question</Button>
        <ReusePicker onPick={reuse} />
      </div>
    </>
  );
}
