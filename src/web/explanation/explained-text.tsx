import { useState } from "react";
import type { QuestionKind, ReasonsFragment } from "../generated/graphql.js";
import type { Marking } from "../text/answer-text.js";
import { HighlightedText } from "../text/highlighted-text.js";
import type { WeightedRange } from "../text/passages.js";
import { Select } from "../ui/fields.js";

interface Props {
  text: string;
  lang: string;
  kind: QuestionKind;
  explanation?: (ReasonsFragment & { attention?: WeightedRange[] }) | null;
  /** A mark's evidence and remarks. */
  markings?: Marking[];
  /** Leaves the model's highlights off until they are asked for. */
  startsPlain?: boolean;
}

const ATTENTION = "Attention";
const ATTENTION_MEANS = "Where the network looked, which is not why it gave the score";
const PLAIN = { name: "Only the mark’s evidence", spans: [] };

/** An answer with the model's reasons highlighted, where there are any. Only staff see it. */
export function ExplainedText({ text, lang, kind, explanation, markings, startsPlain }: Props) {
  const [chosen, setChosen] = useState<string>();
  if (text.trim() === "") return <p className="muted">This answer is blank.</p>;

  const { spans = [], sentences = [], criteria = [], attention = [] } = explanation ?? {};
  // Single words all over an essay are noise.
  const overall = { name: "The whole score", spans: kind === "ESSAY" ? sentences : spans };
  const reasons = [overall, ...criteria, { name: ATTENTION, spans: attention }];
  const views = [
    ...(startsPlain ? [PLAIN] : []),
    ...reasons.filter((view) => view.spans.length > 0),
  ];
  const shown = views.find(({ name }) => name === chosen) ?? views[0] ?? PLAIN;

  return (
    <div className="stack tight">
      <HighlightedText
        text={text}
        lang={lang}
        ranges={shown.spans}
        markings={markings}
        meanings={shown.spans === attention ? { for: ATTENTION_MEANS } : undefined}
      />
      {views.length > 1 && (
        <div className="small beside-label">
          <Select
            label="Highlights show"
            value={shown.name}
            onChange={({ target }) => setChosen(target.value)}
          >
            {views.map(({ name }, index) => (
              <option key={index} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </div>
      )}
    </div>
  );
}
