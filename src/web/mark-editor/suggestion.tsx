import { formatPercent, formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import type { Editing } from "./editing.js";
import { focusSave } from "./focus-save.js";
import { suggestedValues, totalOf } from "./mark-values.js";

const NO_SUGGESTION: Record<string, string | undefined> = {
  NOTHING_TO_SCORE_FROM: " yet. They start from a reference answer, or from your first marks.",
  STILL_DOWNLOADING: " yet. Comarker was still downloading what it reads answers with.",
  READER_UNAVAILABLE: " yet. The reader was not running when this came in.",
  ENCODER_UNAVAILABLE: " yet. The sentence encoder was not running when this came in.",
  BERT_UNAVAILABLE: " yet. BERT was not running when this came in.",
  JUDGE_PENDING: " yet. The judge has still to read this answer.",
  JUDGE_UNAVAILABLE: " yet. The judge was not answering when this came in.",
  JUDGE_CAP_REACHED: " yet. The course had used its share of the judge when this came in.",
};

/** The model's confidence is in its score for the whole answer, which its verdicts may not add up to. */
export function Suggestion({ editing, onAgree }: { editing: Editing; onAgree: () => void }) {
  const { question, answer, blind, values } = editing;
  const { prediction, scoringError } = answer;
  if (blind)
    return (
      <p className="small muted">The suggestion is hidden, so that your mark is a fair test.</p>
    );
  if (!prediction) {
    if (scoringError === "EARLIER_QUESTION") return null;
    return (
      <p className="small muted">
        No suggestion
        {NO_SUGGESTION[scoringError ?? ""] ?? " for this answer."}
      </p>
    );
  }
  const { score, confidence, model } = prediction;
  const top = question.scale.max;
  const byItems = totalOf(question, suggestedValues(question, prediction, values.isTotal), null);
  const doubt = model?.validated
    ? `${formatPercent(confidence)} likely to match your mark`
    : "only a first guess";
  return (
    <div className="suggestion small">
      <p>
        Suggested: <strong>{formatScore(byItems, top)}</strong>
        <span className="muted">
          {Math.abs(byItems - score) < question.scale.step / 2
            ? ` · ${doubt}`
            : ` by item, but ${formatScore(score, top)} read as a whole`}
        </span>
      </p>
      <Button
        variant="quiet"
        onClick={(event) => {
          onAgree();
          focusSave(event);
        }}
      >
        Agree
      </Button>
    </div>
  );
}
