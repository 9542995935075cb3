import { useState } from "react";
import type { QuestionKind, ReasonsFragment } from "../generated/graphql.js";
import { HighlightedText } from "../text/highlighted-text.js";
import type { WeightedRange } from "../text/passages.js";
import { Prose } from "../text/prose.js";
import { Select } from "../ui/fields.js";

interface Props {
  text: string;
  lang: string;
  kind: QuestionKind;
  explanation?: (ReasonsFragment & { attention?: WeightedRange[] }) | null;
}

const ATTENTION = "Attention";
const ATTENTION_MEANS = "Where the network looked, which is not why it gave the score";

/** An answer with the model's reasons highlighted, where there are any. */
export function ExplainedText({ text, lang, kind, explanation }: Props) {
  const [view, setView] = useState(0);
  if (text.trim() === "") return <p className="muted">This answer is blank.</p>;
  if (!explanation) return <Prose lang={lang}>{text}</Prose>;

  const { spans, sentences, criteria, attention = [] } = explanation;
  // Single words all over an essay are noise.
  const overall = { name: "The whole score", spans: kind === "ESSAY" ? sentences : spans };
  const others = [...criteria, { name: ATTENTION, spans: attention }];
  const views = [overall, ...others.filter(({ spans }) => spans.length > 0)];
  const shown = views[view] ?? overall;

  return (
    <div className="stack tight">
      <HighlightedText
        text={text}
        lang={lang}
        ranges={shown.spans}
        meanings={shown.spans === attention ? { for: ATTENTION_MEANS } : undefined}
      />
      {views.length > 1 && (
        <div className="row small">
          <Select
            label="Highlights show"
            value={view}
            onChange={({ target }) => setView(Number(target.value))}
          >
            {views.map(({ name }, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </Select>
        </div>
      )}
    </div>
  );
}
