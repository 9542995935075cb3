import type { SuggestionFragment } from "../generated/graphql.js";
import { formatNumber, formatPercent, formatScore } from "../text/format.js";

export function SuggestedScore({
  suggestion,
  top,
}: {
  suggestion: SuggestionFragment;
  top: number;
}) {
  const { score, confidence, criteria, model } = suggestion;
  return (
    <div>
      <p>
        Suggested: <strong>{formatScore(score, top)}</strong>
      </p>
      {criteria.length > 0 && (
        <p className="small">
          {criteria.map(({ name, score }) => `${name} ${formatNumber(score)}`).join(" · ")}
        </p>
      )}
      <p className="small muted">
        {model?.validated
          ? `${formatPercent(confidence)} likely to match your mark`
          : "Unvalidated: a first guess, from too few marks to trust"}
      </p>
    </div>
  );
}
