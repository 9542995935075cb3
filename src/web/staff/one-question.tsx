import type { ComponentType } from "react";
import { oneLine } from "../../markup/plain-text.js";
import { useFrameState } from "../frame/frame-state.js";
import type { StaffQuestionFragment } from "../generated/graphql.js";
import { Boundary } from "../ui/boundary.js";
import { Select } from "../ui/fields.js";
import { useStaff } from "./staff-context.js";

export interface QuestionProps {
  question: StaffQuestionFragment;
  /** In a quiz, the question after this one. The first follows the last. */
  next?: { number: number; open: () => void };
}

const LABEL_LENGTH = 120;

/** Shows a page for one question, with a choice of which when there are several. */
export function OneQuestion({ page: Page }: { page: ComponentType<QuestionProps> }) {
  const { questions } = useStaff().assignment;
  const [questionId, setQuestionId] = useFrameState("questionId");
  const question = questions.find(({ id }) => id === questionId) ?? questions[0];
  if (!question) return null;
  const after = (questions.indexOf(question) + 1) % questions.length;
  const next = { number: after + 1, open: () => setQuestionId(questions[after]?.id) };

  return (
    <div className="stack roomy">
      {questions.length > 1 && (
        <Select
          label="Question"
          labelHidden
          value={question.id}
          onChange={({ target }) => setQuestionId(target.value)}
        >
          {questions.map(({ id, text }, index) => (
            <option key={id} value={id}>
              Question {index + 1} of {questions.length}: {oneLine(text).slice(0, LABEL_LENGTH)}
            </option>
          ))}
        </Select>
      )}
      <Boundary key={question.id}>
        <Page question={question} next={questions.length > 1 ? next : undefined} />
      </Boundary>
    </div>
  );
}
