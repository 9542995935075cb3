import "../ui/choices.css";
import { useId } from "react";
import { formatNumber } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { TextField } from "../ui/fields.js";
import type { Editing } from "./editing.js";
import { Evidence, RemarkButton } from "./item-extras.js";
import { carriedScores } from "./mark-values.js";
import { levelsOf, type Part, partsOf, problemWith } from "./rubric-parts.js";

interface LevelsProps {
  part: Part;
  levels: Part["levels"];
  score: string;
  lang: string;
  onChoose: (score: string) => void;
}

/** A score that an earlier scale left between the levels is offered beside them. */
function Levels({ part, levels, score, lang, onChoose }: LevelsProps) {
  const id = useId();
  const chosen = score === "" ? undefined : Number(score);
  const offered =
    chosen === undefined || levels.some((level) => level.score === chosen)
      ? levels
      : [...levels, { score: chosen, descriptor: "" }];
  return (
    <div role="radiogroup" aria-label={part.name} className="levels">
      {offered.map((level, place) => (
        <div
          key={level.score}
          className={level.descriptor ? "choice level described" : "choice level"}
        >
          <label>
            <input
              type="radio"
              name={id}
              checked={level.score === chosen}
              aria-describedby={level.descriptor ? `${id}-${place}` : undefined}
              onChange={() => onChoose(String(level.score))}
            />
            {formatNumber(level.score)}
          </label>
          {level.descriptor && (
            <span id={`${id}-${place}`} className="descriptor">
              <InlineProse lang={lang}>{level.descriptor}</InlineProse>
            </span>
          )}
        </div>
      ))}
    </div>
  );
}

/** In a short frame the grids have no room for words, so one criterion's are listed below them. */
function Descriptors({ part, score, lang }: Pick<LevelsProps, "part" | "score" | "lang">) {
  const described = part.levels.filter(({ descriptor }) => descriptor !== "");
  return (
    <div className="descriptors" aria-hidden>
      <p>
        <strong>{part.name}</strong>{" "}
        {part.description && <InlineProse lang={lang}>{part.description}</InlineProse>}
      </p>
      {described.map((level) => (
        <p key={level.score} className={String(level.score) === score ? "chosen" : undefined}>
          <strong>{formatNumber(level.score)}</strong>{" "}
          <InlineProse lang={lang}>{level.descriptor}</InlineProse>
        </p>
      ))}
    </div>
  );
}

interface Props {
  editing: Editing;
  /** The part that the marker is at. */
  current: number;
  onReach: (part: number) => void;
  onChoose: (scores: string[], part: number) => void;
}

export function ScoreFields({ editing, current, onReach, onChoose }: Props) {
  const { question, answer, values } = editing;
  const { scores, isTotal } = values;
  const lang = question.language;
  const parts = partsOf(question, isTotal);
  const between = carriedScores(question, answer, isTotal);
  const shown = Math.min(current, parts.length - 1);
  const hasWords = parts.some(
    (part) => part.description ?? part.levels.some((level) => level.descriptor),
  );
  if (parts.length === 0) return null;

  return (
    <div className="parts">
      {parts.map((part, index) => {
        const { id, name, description, scale } = part;
        const score = scores[index] ?? "";
        const choose = (next: string) => onChoose(scores.with(index, next), index);
        const problem = problemWith(part, score, between[index] ?? []);
        const levels = levelsOf(part);
        return (
          <div
            key={name}
            data-part={index}
            className={parts.length > 1 && index === shown ? "part current" : "part"}
            onFocus={() => onReach(index)}
            onPointerMove={() => onReach(index)}
          >
            <p className="part-name">
              <strong dir="auto">{name}</strong>{" "}
              {description && (
                <span className="descriptor muted">
                  <InlineProse lang={lang} pictures>
                    {description}
                  </InlineProse>
                </span>
              )}
            </p>
            {levels ? (
              <Levels
                part={part}
                levels={levels}
                score={problem ? "" : score}
                lang={lang}
                onChoose={choose}
              />
            ) : (
              // A number field would drop a decimal comma without a word.
              <TextField
                label={name}
                labelHidden
                inputMode="decimal"
                hint={`From ${formatNumber(scale.min)} to ${formatNumber(scale.max)}`}
                error={problem}
                value={score}
                onChange={({ target }) => choose(target.value.trim().replace(",", "."))}
              />
            )}
            {id && <RemarkButton editing={editing} id={id} name={name} />}
            {levels && problem && (
              <p role="alert" className="field-error small">
                {problem}
              </p>
            )}
            {id && <Evidence editing={editing} id={id} name={name} />}
          </div>
        );
      })}
      {hasWords && parts[shown] && (
        <Descriptors part={parts[shown]} score={scores[shown] ?? ""} lang={lang} />
      )}
    </div>
  );
}
