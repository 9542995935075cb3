import "./student.css";
import type { ReactNode } from "react";
import type { FeedbackFragment, Giver } from "../generated/graphql.js";
import { InlineAnswer, type Marking } from "../text/answer-text.js";
import { formatScore, formatWorth } from "../text/format.js";
import { InlineProse, Prose } from "../text/prose.js";
import { Disclosure } from "../ui/disclosure.js";

export const AUTHORS: Record<FeedbackFragment["author"], string> = {
  MODEL: "a model",
  ASSISTANT: "a teaching assistant",
  INSTRUCTOR: "your instructor",
};

/** Who gave a score is told even while its reasons are held. */
export function authorOf({
  givenBy,
  byAssistant,
}: {
  givenBy: Giver;
  byAssistant: boolean;
}): FeedbackFragment["author"] {
  if (givenBy === "MODEL") return "MODEL";
  return byAssistant ? "ASSISTANT" : "INSTRUCTOR";
}

type Reason = FeedbackFragment["earned"][number];

/** An answer that earned nothing has nothing in green. */
export function markingsFor(feedback: FeedbackFragment, hasCredit: boolean): Marking[] {
  const { earned, missing, passages } = feedback;
  const marked = (parts: Pick<Reason, "passage">[], tone: string, meaning: string) =>
    parts.flatMap(({ passage }): Marking[] => {
      const wrap = (piece: ReactNode) => (
        <mark className={`highlight ${tone}`} data-meaning={meaning}>
          {piece}
        </mark>
      );
      return passage ? [{ ...passage, wrap }] : [];
    });
  return [
    ...marked(hasCredit ? earned : [], "for", "Earned credit"),
    ...marked(missing, "against", "Cost marks"),
    ...marked(
      passages.filter(({ isWritingNote }) => !isWritingNote),
      "remarked",
      "Has a comment",
    ),
    ...marked(
      passages.filter(({ isWritingNote }) => isWritingNote),
      "slip",
      "Has a note",
    ),
  ];
}

function Quote({ passage, lang }: Pick<Reason, "passage"> & { lang: string }) {
  return (
    passage && (
      <q className="muted">
        <InlineAnswer lang={lang}>{passage.text}</InlineAnswer>
      </q>
    )
  );
}

function Row(
  props: Pick<Reason, "passage" | "comments"> & {
    lang: string;
    figure: string;
    children: ReactNode;
  },
) {
  const { passage, comments, lang, figure, children } = props;
  return (
    <li>
      <div>
        {children}
        {passage && (
          <p className="small">
            <span className="muted">You wrote</span> <Quote passage={passage} lang={lang} />
          </p>
        )}
        {comments.map((comment, index) => (
          <Prose key={index}>{comment}</Prose>
        ))}
      </div>
      <strong className="nowrap">{figure}</strong>
    </li>
  );
}

function Part({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <div>
      <p className="eyebrow">{title}</p>
      <ul className="reasons" aria-label={title}>
        {children}
      </ul>
    </div>
  );
}

/** Why an answer got its score. */
export function Feedback({ feedback, lang }: { feedback: FeedbackFragment; lang: string }) {
  const { author, comments, earned, missing, criteria, passages, scoreNotes, nextStep } = feedback;
  const notes = passages.filter(({ isWritingNote }) => isWritingNote);
  const reasonRow = ({ text, points, ...rest }: Reason, index: number) => (
    <Row key={index} {...rest} lang={lang} figure={formatWorth(points ?? 0)}>
      <p>
        <InlineProse pictures>{text}</InlineProse>
      </p>
    </Row>
  );

  return (
    <div className="stack feedback">
      {comments.length > 0 && (
        <div className="panel">
          <p className="eyebrow">Comment from {AUTHORS[author]}</p>
          {comments.map((comment, index) => (
            <Prose key={index}>{comment}</Prose>
          ))}
        </div>
      )}
      <Part title="By criterion">
        {criteria.map(({ name, score, maxScore, descriptor, ...rest }) => (
          <Row key={name} {...rest} lang={lang} figure={formatScore(score, maxScore)}>
            <p>
              <strong dir="auto">{name}</strong>{" "}
              {descriptor && (
                <InlineProse lang={lang} pictures>
                  {descriptor}
                </InlineProse>
              )}
            </p>
          </Row>
        ))}
      </Part>
      <Part title="What earned credit">{earned.map(reasonRow)}</Part>
      <Part
        title={
          missing.some(({ points }) => points) ? "What is missing or wrong" : "What is missing"
        }
      >
        {missing.map(reasonRow)}
      </Part>
      <Part title="Comments on passages">
        {passages
          .filter(({ isWritingNote }) => !isWritingNote)
          .map(({ passage, text }, index) => (
            <Row key={index} passage={passage} comments={[text]} lang={lang} figure="">
              {null}
            </Row>
          ))}
      </Part>
      {scoreNotes.length > 0 && <p className="muted">{scoreNotes.join(" ")}</p>}
      {notes.length > 0 && (
        <Disclosure summary={`Spelling and grammar (${notes.length})`}>
          <ul className="stack tight">
            {notes.map(({ passage, text }) => (
              <li key={passage.start}>
                <Quote passage={passage} lang={lang} /> {text}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      {nextStep && (
        <div>
          <p className="eyebrow">Next step</p>
          <p>
            <InlineProse>{nextStep}</InlineProse>
          </p>
        </div>
      )}
    </div>
  );
}
