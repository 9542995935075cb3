import { useDeferredValue } from "react";
import { findSpans } from "../../markup/spans.js";
import type { AskedQuestionFragment } from "../generated/graphql.js";
import { AnswerText } from "../text/answer-text.js";
import { Preview } from "../text/preview.js";

/** The answer as its marker will see it, once it has LaTeX or code. */
export function AnswerPreview(props: { text: string; question: AskedQuestionFragment }) {
  const text = useDeferredValue(props.text);
  const { kind, language } = props.question;
  if (findSpans(text).length === 0) {
    if (kind === "ESSAY") return null;
    return (
      <p className="small muted">
        For a formula, type LaTeX as in $x^2$. For code, put `backticks` around it.
      </p>
    );
  }
  return (
    <Preview>
      <AnswerText lang={language} preview>
        {text}
      </AnswerText>
    </Preview>
  );
}
