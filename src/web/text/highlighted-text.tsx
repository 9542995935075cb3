import { AnswerText, type Marking } from "./answer-text.js";
import { splitIntoPassages, type WeightedRange } from "./passages.js";

interface Props {
  text: string;
  lang?: string;
  ranges: readonly WeightedRange[];
  /** What a highlight of each tone means. */
  meanings?: { for: string; against?: string };
  /** Other stretches to set off, which may overlap the highlights. */
  markings?: readonly Marking[];
}

const EFFECT_ON_SCORE = { for: "Raised the score", against: "Lowered the score" };
const TONES = ["for", "against"] as const;

/** The tones differ in their underline as well as their colour, and screen readers name them. */
export function HighlightedText(props: Props) {
  const { text, lang, ranges, meanings = EFFECT_ON_SCORE, markings = [] } = props;
  const passages = splitIntoPassages(text, ranges);
  const tones = TONES.filter((tone) => passages.some((passage) => passage.tone === tone));
  const highlights = passages.flatMap(({ start, text, tone }): Marking[] => {
    if (tone === "plain") return [];
    const wrap: Marking["wrap"] = (piece) => (
      <mark className={`highlight ${tone}`} data-meaning={meanings[tone]}>
        {piece}
      </mark>
    );
    return [{ start, end: start + text.length, wrap }];
  });

  return (
    <div className="stack tight">
      <AnswerText lang={lang} markings={[...highlights, ...markings]}>
        {text}
      </AnswerText>
      {tones.length > 0 && (
        <p className="row small muted" aria-hidden>
          {tones.map((tone) => (
            <span key={tone} className={`highlight ${tone}`}>
              {meanings[tone]}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
