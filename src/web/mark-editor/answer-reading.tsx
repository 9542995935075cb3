import type { Ref } from "react";
import { ExplainedText } from "../explanation/explained-text.js";
import { Findings, Flags } from "../explanation/flags.js";
import { Features } from "../explanation/reason-details.js";
import { InlineAnswer } from "../text/answer-text.js";
import { formatScore } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { Disclosure } from "../ui/disclosure.js";
import { Notice } from "../ui/notice.js";
import { ConcernNotice } from "./concern-notice.js";
import type { Editing } from "./editing.js";
import { annotationsInForce } from "./mark-values.js";
import { markingsOf } from "./markings.js";
import { OriginalFile } from "./original-file.js";
import { pointsOf } from "./rubric-parts.js";
import { WritingNotes } from "./writing-notes.js";

/** What a marker must know before they read an answer. */
export function AnswerWarnings({ editing: { question, answer, blind } }: { editing: Editing }) {
  const { prediction, replacedQuestion, concern } = answer;
  const lang = question.language;
  const explanation = blind ? undefined : prediction?.explanation;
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
            <q>
              <InlineProse lang={lang}>{replacedQuestion}</InlineProse>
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
    </>
  );
}

/** An answer with the mark's evidence and remarks, and the model's reasons unless it is marked blind. */
export function AnswerReading({ editing, ref }: { editing: Editing; ref: Ref<HTMLDivElement> }) {
  const { question, answer, blind, values } = editing;
  const lang = question.language;
  const explanation = blind ? undefined : answer.prediction?.explanation;
  const similar = explanation?.similarExamples ?? [];
  const annotations = [
    ...annotationsInForce(question, values).filter(({ kind }) => kind !== "COMMENT"),
    ...values.annotations.filter(({ kind }) => kind === "COMMENT"),
  ];

  return (
    <>
      <div ref={ref}>
        <ExplainedText
          text={answer.text}
          lang={lang}
          kind={question.kind}
          explanation={explanation}
          markings={markingsOf(question, answer.text, annotations)}
          startsPlain={
            !values.isTotal && (pointsOf(question).length > 0 || question.kind === "ESSAY")
          }
        />
      </div>
      <WritingNotes editing={editing} />
      {explanation && <Features explanation={explanation} />}
      {similar.length > 0 && (
        <Disclosure summary="Marked answers most like it">
          <dl className="pairs">
            {similar.map(({ example }) => (
              <div key={example.id}>
                <dt>
                  <InlineAnswer lang={lang}>{example.text}</InlineAnswer>
                </dt>
                <dd>{formatScore(example.score, question.scale.max)}</dd>
              </div>
            ))}
          </dl>
        </Disclosure>
      )}
    </>
  );
}
