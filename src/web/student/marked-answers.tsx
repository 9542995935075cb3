import { ExplainedText } from "../explanation/explained-text.js";
import { ReasonDetails } from "../explanation/reason-details.js";
import type {
  AskedQuestionFragment,
  AttemptFragment,
  StudentAssignmentFragment,
} from "../generated/graphql.js";
import { formatNumber, formatScore } from "../text/format.js";
import { Prose } from "../text/prose.js";
import { AddedQuestion } from "./added-question.js";
import { QuestionText } from "./question-text.js";

type GradePart = NonNullable<AttemptFragment["grade"]>["parts"][number];

interface FeedbackProps {
  question: AskedQuestionFragment;
  text: string;
  part: GradePart;
}

function Feedback({ question, text, part }: FeedbackProps) {
  const { comment, criteria, explanation, givenBy } = part;
  const tops = new Map(question.criteria.map(({ name, scale }) => [name, scale.max]));
  return (
    <>
      {comment && (
        <div className="panel">
          <p className="eyebrow">
            Comment from {part.byAssistant ? "a teaching assistant" : "your instructor"}
          </p>
          <Prose>{comment}</Prose>
        </div>
      )}
      {part.modelFeedback && (
        <div className="panel">
          <p className="eyebrow">Feedback that no person has checked</p>
          <Prose>{part.modelFeedback}</Prose>
        </div>
      )}
      {criteria.length > 0 && (
        <dl className="pairs">
          {criteria.map(({ name, score }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{[score, tops.get(name) ?? []].flat().map(formatNumber).join(" / ")}</dd>
            </div>
          ))}
        </dl>
      )}
      {explanation && (
        <>
          <div>
            <p className="eyebrow">
              {givenBy === "MODEL" ? "Why this score" : "Why the model gave the same score"}
            </p>
            <p>{explanation.summary}</p>
          </div>
          <ReasonDetails text={text} lang={question.language} explanation={explanation} />
        </>
      )}
    </>
  );
}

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
    const asked =
      replacedQuestion === null
        ? question
        : { ...question, text: replacedQuestion, sourceText: null };
    return (
      <div key={question.id} className={className}>
        <QuestionText question={asked} among={questions} answered />
        <div className="own-answer">
          <ExplainedText
            text={text}
            lang={question.language}
            kind={question.kind}
            explanation={part?.explanation}
          />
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
            <strong>{formatScore(part.points, part.maxPoints)}</strong>, given by a{" "}
            {part.givenBy.toLowerCase()}
          </p>
        )}
        {part && <Feedback question={question} text={text} part={part} />}
      </div>
    );
  });
}
