import type { StaffQuestionFragment } from "../generated/graphql.js";
import type { MarkValues } from "../mark-editor/mark-values.js";
import { pointsOf } from "../mark-editor/rubric-parts.js";
import { formatWorth } from "../text/format.js";
import { InlineProse } from "../text/prose.js";

interface Props {
  question: StaffQuestionFragment;
}

/** The points by their numbers, which the chips and the highlights use. */
export function PointLegend({ question }: Props) {
  return (
    <ul className="point-legend" aria-label="Rubric items">
      {pointsOf(question).map(({ id, text, worth }, place) => (
        <li key={id}>
          <kbd>{place + 1}</kbd> <InlineProse lang={question.language}>{text}</InlineProse>{" "}
          <span className="muted">{formatWorth(worth)}</span>
        </li>
      ))}
    </ul>
  );
}

export function VerdictChips({ question, values }: Props & { values: MarkValues }) {
  if (values.isTotal) return null;
  return (
    <span className="chips">
      {question.criteria.map(({ id, name }, part) => (
        <span key={id} className="chip tone-neutral">
          <bdi>{name}</bdi> {values.scores[part] || "–"}
        </span>
      ))}
      {pointsOf(question).map(({ id, worth }, place) => {
        const isMet = values.met.includes(id);
        return (
          <span
            key={id}
            className={isMet ? `chip ${worth < 0 ? "tone-bad" : "tone-good"}` : "chip absent"}
          >
            <span className="visually-hidden">{isMet ? "Has item " : "Lacks item "}</span>
            {place + 1}
          </span>
        );
      })}
    </span>
  );
}
