import { splitIntoPassages, type WeightedRange } from "./passages.js";
import { Prose } from "./prose.js";

interface Props {
  text: string;
  lang?: string;
  ranges: readonly WeightedRange[];
  /** What a highlight of each tone means. */
  meanings?: { for: string; against?: string };
}

const EFFECT_ON_SCORE = { for: "Raised the score", against: "Lowered the score" };
const TONES = ["for", "against"] as const;

/** The tones differ in their underline as well as their colour, and screen readers name them. */
export function HighlightedText({ text, lang, ranges, meanings = EFFECT_ON_SCORE }: Props) {
  const passages = splitIntoPassages(text, ranges);
  const tones = TONES.filter((tone) => passages.some((passage) => passage.tone === tone));

  return (
    <div className="stack tight">
      <Prose lang={lang}>
        {passages.map(({ start, text, tone }) =>
          tone === "plain" ? (
            text
          ) : (
            <mark key={start} className={`highlight ${tone}`} data-meaning={meanings[tone]}>
              {text}
            </mark>
          ),
        )}
      </Prose>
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
