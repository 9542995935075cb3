import { ExplainedText } from "../explanation/explained-text.js";
import { Findings, Flags } from "../explanation/flags.js";
import { ReasonDetails } from "../explanation/reason-details.js";
import type { AnswerToMarkFragment, StaffQuestionFragment } from "../generated/graphql.js";
import { formatScore } from "../text/format.js";
import { Disclosure } from "../ui/disclosure.js";
import { Notice } from "../ui/notice.js";
import { ConcernNotice } from "./concern-notice.js";
import { OriginalFile } from "./original-file.js";

interface Props {
  question: StaffQuestionFragment;
  answer: AnswerToMarkFragment;
  blind: boolean;
}

/** An answer as a marker reads it: with the model's reasons, unless it is to be marked blind. */
export function AnswerReading({ question, answer, blind }: Props) {
  const { text, prediction, replacedQuestion, concern } = answer;
  const lang = question.language;
  const explanation = blind ? undefined : prediction?.explanation;
  const similar = explanation?.similarExamples ?? [];
  // A concern has a notice of its own.
  const flags = prediction?.flags.filter((flag) => flag !== "CONCERN") ?? [];
  const flagged = explanation?.flagged.filter(({ flag }) => flag !== "CONCERN") ?? [];

  return (
    <>
      {concern && <ConcernNotice answerId={answer.id} concern={concern} lang={lang} />}
      {replacedQuestion !== null && (
        <Notice tone="caution">
          <p>
            This answers the question that was asked before:{" "}
            <q dir="auto" lang={lang}>
              {replacedQuestion}
            </q>
          </p>
        </Notice>
      )}
      {flags.length > 0 && (
        <div className="row">
          <Flags flags={flags} />
        </div>
      )}
      {explanation && <Findings explanation={{ ...explanation, flagged }} lang={lang} />}
      <OriginalFile answer={answer} />
      <ExplainedText text={text} lang={lang} kind={question.kind} explanation={explanation} />
      {explanation && (
        <div className="stack tight">
          <ReasonDetails text={text} lang={lang} explanation={explanation} />
          {similar.length > 0 && (
            <Disclosure summary="Marked answers most like it">
              <dl className="pairs">
                {similar.map(({ example }) => (
                  <div key={example.id}>
                    <dt dir="auto" lang={lang}>
                      {example.text}
                    </dt>
                    <dd>{formatScore(example.score, question.scale.max)}</dd>
                  </div>
                ))}
              </dl>
            </Disclosure>
          )}
        </div>
      )}
    </>
  );
}
