import type { AskedQuestionFragment } from "../generated/graphql.js";
import { countOf, formatNumber } from "../text/format.js";
import { InlineProse, Prose } from "../text/prose.js";
import { Disclosure } from "../ui/disclosure.js";

interface Props {
  question: AskedQuestionFragment;
  among: readonly AskedQuestionFragment[];
  /** Folds away the source text and the rubric. */
  answered?: boolean;
}

export function QuestionText({ question, among, answered = false }: Props) {
  const { text, sourceText, criteria, points, language } = question;
  return (
    <div className="stack tight">
      {among.length > 1 && (
        <p className="eyebrow">
          Question {among.findIndex(({ id }) => id === question.id) + 1} ·{" "}
          {countOf(points, "point")}
        </p>
      )}
      {sourceText && (
        <Disclosure summary="Source text" defaultOpen={!answered}>
          <div className="panel">
            <Prose lang={language}>{sourceText}</Prose>
          </div>
        </Disclosure>
      )}
      <div className="question">
        <Prose lang={language}>{text}</Prose>
      </div>
      {criteria.length > 0 && !answered && (
        <Disclosure summary="How it is marked">
          <dl className="pairs">
            {criteria.map(({ name, description, scale, levels }) => (
              <div key={name}>
                <dt lang={language}>
                  <InlineProse>{name}</InlineProse>{" "}
                  <span className="muted">
                    <InlineProse pictures>{description ?? ""}</InlineProse>
                  </span>
                  {levels
                    .filter(({ descriptor }) => descriptor !== "")
                    .map(({ score, descriptor }) => (
                      <p key={score} className="small">
                        <strong>{formatNumber(score)}</strong>{" "}
                        <InlineProse pictures>{descriptor}</InlineProse>
                      </p>
                    ))}
                </dt>
                <dd>up to {formatNumber(scale.max)}</dd>
              </div>
            ))}
          </dl>
        </Disclosure>
      )}
    </div>
  );
}
