import type { QuestionProps } from "../staff/one-question.js";
import { useStaff } from "../staff/staff-context.js";
import { ValuesForm } from "./assignment-form.js";
import { useEditing } from "./editing.js";
import type { QuestionValues } from "./form-values.js";
import { worthsIn } from "./item-values.js";
import { DeductionFields, KeyPointFields } from "./point-fields.js";
import { SaveSection } from "./save-section.js";
import { ScaleFields } from "./scale-fields.js";

/** In the middle of marking, a new key point should leave the others worth what they were. */
function inPoints(values: QuestionValues): QuestionValues {
  const worths = worthsIn(values);
  const areRound = worths.every((worth) => worth > 0 && Number(worth.toFixed(2)) === worth);
  if (!areRound) return values;
  const keyPoints = values.keyPoints.map((row, place) => ({
    ...row,
    weight: String(worths[place]),
  }));
  return { ...values, keyPoints, byPoints: true };
}

/** One question's items, edited without leaving the answer that is being marked. */
export function RubricEditor({ question, onSaved }: QuestionProps & { onSaved: () => void }) {
  const { assignment } = useStaff();
  const editing = useEditing(assignment, { onSaved });
  const { count, cause, values } = editing.opening;
  const place = values.questions.findIndex(({ savedId }) => savedId === question.id);
  const questions = values.questions.map((each, index) =>
    index === place && cause === "visit" ? inPoints(each) : each,
  );
  const fields = { question: place, language: question.language };

  return (
    <ValuesForm
      key={count}
      initial={{ ...values, questions }}
      onChange={editing.remember}
      onSubmit={editing.save}
    >
      <KeyPointFields {...fields} />
      <DeductionFields {...fields} />
      <ScaleFields question={place} />
      <div className="stack">
        <SaveSection assignment={assignment} editing={editing} />
      </div>
    </ValuesForm>
  );
}
