import "./prose.css";
import { Fragment, useMemo, useState, type ReactNode } from "react";
import { findSpans, type Span } from "../../markup/spans.js";
import { Button } from "../ui/button.js";
import { Formula, formulaBudget } from "./formula.js";

/** A stretch of an answer to wrap, such as a highlight. It may be wrapped in several pieces. */
export interface Marking {
  start: number;
  end: number;
  wrap: (piece: ReactNode) => ReactNode;
}

interface Props {
  lang?: string;
  children: string;
}

/** Each piece says where in the answer it starts, for `selectedRange`. */
function draw(text: string, spans: Span[], markings: readonly Marking[], inline: boolean) {
  const within = (from: number, to: number) =>
    markings.filter(({ start, end }) => start < to && end > from);
  const wrapped = (from: number, to: number, piece: ReactNode) =>
    within(from, to).reduce((inner, { wrap }) => wrap(inner), piece);

  function words(from: number, to: number): ReactNode[] {
    const edges = within(from, to).flatMap(({ start, end }) => [start, end]);
    const cuts = [...new Set([from, ...edges])].filter((cut) => cut >= from && cut < to);
    return cuts
      .sort((a, b) => a - b)
      .map((start, index) => {
        const end = cuts[index + 1] ?? to;
        const piece = <span data-start={start}>{text.slice(start, end)}</span>;
        return <Fragment key={index}>{wrapped(start, end, piece)}</Fragment>;
      });
  }

  function drawSpan({ kind, start, end, content, contentStart, label, block }: Span) {
    const apart = block && !inline;
    if (kind === "formula") {
      const formula = (
        <span data-start={start} data-end={end}>
          <Formula tex={content} typed={text.slice(start, end)} block={apart} author="student" />
        </span>
      );
      return wrapped(start, end, formula);
    }
    const labelStart = label ? text.indexOf(label, start) : start;
    return (
      <code className={apart ? "block" : undefined}>
        {label && <span className="code-label">{words(labelStart, contentStart)}</span>}
        {words(contentStart, contentStart + content.length)}
      </code>
    );
  }

  const pieces: ReactNode[] = [];
  let position = 0;
  for (const [index, span] of spans.entries()) {
    // Keyed by its turn, so that typing before a formula does not typeset it again.
    pieces.push(
      <Fragment key={index}>
        {words(position, span.start)}
        {drawSpan(span)}
      </Fragment>,
    );
    // What is set apart ends its line already.
    const endsLine = span.block && span.kind === "code" && !inline && text[span.end] === "\n";
    position = span.end + Number(endsLine);
  }
  return (
    <>
      {pieces}
      {words(position, text.length)}
    </>
  );
}

function useSpans(text: string): Span[] {
  return useMemo(() => {
    const affords = formulaBudget();
    return findSpans(text).filter(({ kind, content }) =>
      affords(kind === "formula" ? content : ""),
    );
  }, [text]);
}

/** What a student wrote. Only its LaTeX and code are drawn, and one click shows it as it was typed. */
export function AnswerText(props: Props & { markings?: readonly Marking[]; preview?: boolean }) {
  const { lang, children: text, markings = [], preview = false } = props;
  const spans = useSpans(text);
  const [asTyped, setAsTyped] = useState(false);
  return (
    <>
      <p className="prose" dir="auto" lang={lang}>
        {draw(text, asTyped ? [] : spans, markings, false)}
      </p>
      {spans.length > 0 && !preview && (
        <p className="small as-typed">
          <Button variant="quiet" onClick={() => setAsTyped(!asTyped)}>
            {asTyped ? "Show formatted" : "Show as typed"}
          </Button>
        </p>
      )}
    </>
  );
}

/** The same as a run of words in the font around it, for a label, a quotation or an excerpt. */
export function InlineAnswer({ lang, children: text }: Props) {
  return (
    <span className="inline-prose" dir="auto" lang={lang}>
      {draw(text, useSpans(text), [], true)}
    </span>
  );
}
