import type { QuestionProps } from "../staff/one-question.js";
import { InlineProse, Prose } from "../text/prose.js";
import { Disclosure } from "../ui/disclosure.js";

/** The question and what earns its marks, folded away until the marker wants it. */
export function AnswerKey({ question }: QuestionProps) {
  const { text, sourceText, references, keyPoints, guidance, wrongIdeas } = question;
  const sections = {
    Question: [text],
    "Marking guidance": guidance ? [guidance] : [],
    "Reference answers": references,
    "Wrong ideas": wrongIdeas,
    "Key points": keyPoints.map((point) => point.text),
    "Source text": sourceText ? [sourceText] : [],
  };

  return (
    <Disclosure
      summary={
        <span className="excerpt one-line">
          Answer key{" "}
          <span className="question-excerpt muted">
            <InlineProse lang={question.language}>{text}</InlineProse>
          </span>
        </span>
      }
    >
      <div className="panel stack">
        {Object.entries(sections).map(
          ([title, texts]) =>
            texts.length > 0 && (
              <div key={title} className="measure">
                <p className="eyebrow">{title}</p>
                {texts.map((text, index) => (
                  <Prose key={index} lang={question.language}>
                    {text}
                  </Prose>
                ))}
              </div>
            ),
        )}
      </div>
    </Disclosure>
  );
}
