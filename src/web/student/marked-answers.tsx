import type { AttemptFragment, StudentAssignmentFragment } from "../generated/graphql.js";
import { AnswerText } from "../text/answer-text.js";
import { formatScore } from "../text/format.js";
import { AddedQuestion } from "./added-question.js";
import { authorOf, AUTHORS, Feedback, markingsFor } from "./feedback.js";
import { QuestionText } from "./question-text.js";

export function MarkedAnswers(props: {
  assignment: StudentAssignmentFragment;
  attempt: AttemptFragment;
}) {
  const { assignment, attempt } = props;
  const { questions } = assignment;
  return questions.map((question, index) => {
    const answer = attempt.answers.find(({ questionId }) => questionId === question.id);
    const part = attempt.grade?.parts.find(({ questionId }) => questionId === question.id);
    const className = index > 0 ? "stack ruled" : "stack";
    if (!answer) {
      return (
        <div key={question.id} className={className}>
          <QuestionText question={question} among={questions} />
          <AddedQuestion question={question} attempt={attempt} />
        </div>
      );
    }
    const { text, replacedQuestion, upload } = answer;
    const feedback = part?.feedback ?? undefined;
    const asked =
      replacedQuestion === null
        ? question
        : { ...question, text: replacedQuestion, sourceText: null };
    return (
      <div key={question.id} className={className}>
        <QuestionText question={asked} among={questions} answered />
        <div className="own-answer">
          {text.trim() === "" ? (
            <p className="muted">This answer is blank.</p>
          ) : (
            <AnswerText
              lang={question.language}
              markings={part && feedback && markingsFor(feedback, part.score > question.scale.min)}
            >
              {text}
            </AnswerText>
          )}
        </div>
        {upload && (
          <p className="small muted">
            Handed in with <bdi>{upload.name}</bdi>. {upload.unread}
          </p>
        )}
        {attempt.grade && !part && (
          <p className="muted">
            This answer is waiting to be marked. Until then it adds no points.
          </p>
        )}
        {part && questions.length > 1 && (
          <p>
            <strong>{formatScore(part.points, part.maxPoints)}</strong>, given by{" "}
            {AUTHORS[authorOf(part)]}
          </p>
        )}
        {feedback && <Feedback feedback={feedback} lang={question.language} />}
        {part?.modelFeedback && (
          <div className="panel">
            <p className="eyebrow">Feedback that no person has checked</p>
            <AnswerText>{part.modelFeedback}</AnswerText>
          </div>
        )}
      </div>
    );
  });
}
