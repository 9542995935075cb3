import { formatNumber } from "../text/format.js";
import { Choices } from "../ui/choices.js";
import { NumberField } from "../ui/fields.js";
import { buttonsFor, type Part } from "./mark-values.js";

interface Props {
  parts: Part[];
  scores: string[];
  onChange: (scores: string[]) => void;
}

export function ScoreFields({ parts, scores, onChange }: Props) {
  return parts.map(({ name, scale }, index) => {
    const score = scores[index] ?? "";
    const change = (next: string) => onChange(scores.with(index, next));
    const steps = buttonsFor(scale)?.map(String);
    // A mark that was carried from another scale may fall between the buttons.
    const offered = steps && (score === "" || steps.includes(score) ? steps : [...steps, score]);

    return (
      <div key={name} data-part={index}>
        {offered ? (
          <Choices
            legend={name}
            options={offered.map((value) => ({ value, label: formatNumber(Number(value)) }))}
            value={score}
            onChange={change}
          />
        ) : (
          <NumberField
            label={name}
            hint={`From ${formatNumber(scale.min)} to ${formatNumber(scale.max)}`}
            min={scale.min}
            max={scale.max}
            value={score}
            onChange={({ target }) => change(target.value)}
          />
        )}
      </div>
    );
  });
}
