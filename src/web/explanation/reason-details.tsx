import "./explanation.css";
import type { ReasonsFragment } from "../generated/graphql.js";
import { formatSigned } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Disclosure } from "../ui/disclosure.js";

interface Props {
  text: string;
  lang: string;
  explanation: ReasonsFragment;
}

const FEATURES_SHOWN = 6;
const SMALLEST_SHOWN_CONTRIBUTION = 0.005;

function KeyPoints({ text, lang, explanation: { keyPoints } }: Props) {
  if (keyPoints.length === 0) return null;
  // A passage is quoted once, unless it contradicts a point, and not at all when it is the whole answer.
  const quotes = keyPoints
    .map(({ evidence }) => evidence && text.slice(evidence.start, evidence.end))
    .map(
      (quote, place, all) =>
        (keyPoints[place]?.contradicted === true || all.indexOf(quote) === place) &&
        quote !== text.trim() &&
        quote,
    );
  return (
    <ul className="stack tight" aria-label="Key points">
      {keyPoints.map(({ index, text: point, met, isSure, contradicted }, place) => (
        <li key={index} className="key-point">
          <Badge tone={met ? "good" : "caution"}>
            {contradicted ? "Contradicted" : met ? "Met" : "Missed"}
          </Badge>
          <div>
            <p dir="auto">
              <span lang={lang}>{point}</span>
              {!isSure && <span className="small muted"> (unsure)</span>}
            </p>
            {quotes[place] && (
              <q className="small muted excerpt" lang={lang}>
                {quotes[place]}
              </q>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Features({ explanation: { features } }: Pick<Props, "explanation">) {
  const strongest = features
    .filter(({ contribution }) => Math.abs(contribution) >= SMALLEST_SHOWN_CONTRIBUTION)
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
    .slice(0, FEATURES_SHOWN);
  if (strongest.length === 0) return null;
  return (
    <Disclosure summary="What else moved the score">
      <dl className="pairs">
        {strongest.map(({ name, contribution }) => (
          <div key={name}>
            <dt>{name === "judge" ? "A language model’s reading of the whole answer" : name}</dt>
            <dd>{formatSigned(contribution)}</dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  );
}

function WritingNotes({ text, explanation: { notes } }: Props) {
  if (notes.length === 0) return null;
  return (
    <Disclosure summary={`Spelling and grammar (${notes.length})`}>
      <ul className="stack tight">
        {notes.map(({ start, end, message, suggestions }, index) => (
          <li key={index}>
            <q>{text.slice(start, end)}</q> <span className="muted">{message}</span>
            {suggestions.length > 0 && <> Try: {suggestions.join(", ")}</>}
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

/** The parts of an explanation that highlights cannot show. */
export function ReasonDetails(props: Props) {
  return (
    <>
      <KeyPoints {...props} />
      <Features {...props} />
      <WritingNotes {...props} />
    </>
  );
}
