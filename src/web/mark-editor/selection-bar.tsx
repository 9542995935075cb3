import { oneLine } from "../../markup/plain-text.js";
import { Button } from "../ui/button.js";
import { pointsOf } from "./rubric-parts.js";
import type { Editing } from "./editing.js";

interface Props {
  editing: Editing;
  onComment: () => void;
  onQuote: (itemId: string) => void;
}

/** What can be done with a selected passage. A press on it must not clear the selection. */
export function SelectionBar({ editing: { question, values }, onComment, onQuote }: Props) {
  const items = [
    ...question.criteria.map(({ id, name }) => ({ id, name, shown: name })),
    ...pointsOf(question).map(({ id, text }, place) => ({
      id,
      name: oneLine(text),
      shown: `${place + 1}`,
    })),
  ];
  return (
    <div
      role="group"
      aria-label="Selected passage"
      className="selection-bar row small"
      onMouseDown={(event) => event.preventDefault()}
    >
      <Button onClick={onComment}>Comment on it</Button>
      {!values.isTotal && (
        <>
          <span className="muted">Quote it for</span>
          {items.map(({ id, name, shown }) => (
            <Button
              key={id}
              title={name}
              aria-label={`Quote it for ${shown}`}
              onClick={() => onQuote(id)}
            >
              {shown}
            </Button>
          ))}
        </>
      )}
    </div>
  );
}
