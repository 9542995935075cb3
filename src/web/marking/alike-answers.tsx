import type { QueuedAnswerFragment } from "../generated/graphql.js";
import { countOf } from "../text/format.js";
import { Checkbox } from "../ui/fields.js";

interface Props {
  alike: QueuedAnswerFragment["alike"];
  /** The wordings that the marker took out of the group. */
  leftOut: readonly string[];
  onChange: (leftOut: string[]) => void;
}

/** Lists each distinct wording once, so that the marker reads all that their mark will cover. */
export function AlikeAnswers({ alike, leftOut, onChange }: Props) {
  if (alike.length === 0) return null;
  const counts = new Map<string, number>();
  for (const { text } of alike) counts.set(text, (counts.get(text) ?? 0) + 1);

  return (
    <fieldset className="stack tight">
      <legend className="label">
        {countOf(alike.length, "more answer")} like it. Those that are ticked get the same mark.
      </legend>
      {[...counts].map(([text, count]) => (
        <Checkbox
          key={text}
          label={`${text.trim() || "(blank)"}${count > 1 ? ` (${count} students)` : ""}`}
          checked={!leftOut.includes(text)}
          onChange={({ target }) =>
            onChange(
              target.checked ? leftOut.filter((other) => other !== text) : [...leftOut, text],
            )
          }
        />
      ))}
    </fieldset>
  );
}
