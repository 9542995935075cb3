import { InlineProse } from "../text/prose.js";
import { formatWorth } from "../text/format.js";
import type { Editing } from "./editing.js";
import { Evidence, RemarkButton } from "./item-extras.js";
import { keyOfPoint } from "./point-keys.js";
import { pointsOf } from "./rubric-parts.js";

interface Props {
  editing: Editing;
  /** Whether the number keys tick them now. */
  hasKeys: boolean;
  onToggle: (id: string) => void;
}

export function PointList({ editing, hasKeys, onToggle }: Props) {
  const { question, answer, blind, values } = editing;
  const points = pointsOf(question);
  if (points.length === 0) return null;
  const found = (blind ? undefined : answer.prediction?.explanation.keyPoints) ?? [];
  const judged = answer.mark?.points ?? [];
  const isByItem = judged.length + (answer.mark?.criteria.length ?? 0) > 0;

  return (
    <ul className="points" aria-label="Rubric items">
      {points.map(({ id, text, worth }, place) => {
        const isMet = values.met.includes(id);
        const aside = [
          found.some((each) => each.text === text && each.contradicted) && "may be contradicted",
          isByItem && !isMet && !judged.some((each) => each.id === id) && "not judged yet",
        ].find(Boolean);
        return (
          <li key={id} className={worth < 0 ? "point fault" : "point"}>
            <div className="item-line">
              <label className="checkbox">
                <kbd aria-hidden className={hasKeys && keyOfPoint(place) ? undefined : "idle"}>
                  {place + 1}
                </kbd>
                <input
                  type="checkbox"
                  checked={isMet}
                  aria-keyshortcuts={hasKeys ? keyOfPoint(place) : undefined}
                  onChange={() => onToggle(id)}
                />
                <span className="item-words">
                  <InlineProse lang={question.language} pictures>
                    {text}
                  </InlineProse>
                  {aside && <span className="small muted"> ({aside})</span>}
                </span>
                <strong>{formatWorth(worth)}</strong>
              </label>
              <RemarkButton editing={editing} id={id} name={text} />
            </div>
            {isMet && <Evidence editing={editing} id={id} name={text} />}
          </li>
        );
      })}
    </ul>
  );
}
