import { request } from "../api/request.js";
import { SampleBox } from "../explanation/sample-box.js";
import { TryQuestionDocument } from "../generated/graphql.js";
import { questionInput, type QuestionValues } from "./form-values.js";
import { topOf } from "./item-values.js";

/** Scores from the question as it stands in the form, saved or not. */
export function SampleAnswer({
  readQuestion,
  language,
}: {
  readQuestion: () => QuestionValues;
  language: string;
}) {
  async function score(text: string) {
    const values = readQuestion();
    const question = { ...questionInput(values), id: undefined };
    const { tryQuestion } = await request(TryQuestionDocument, { question, text });
    return { suggestion: tryQuestion, kind: values.kind, top: topOf(values), language };
  }

  return (
    <>
      <p className="small muted">
        See what Comarker makes of an answer from this form alone, before it has any marks.
      </p>
      <SampleBox score={score} />
    </>
  );
}
