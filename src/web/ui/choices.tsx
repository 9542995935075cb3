import "./choices.css";
import { useId } from "react";

interface Props<Value> {
  legend: string;
  options: readonly { value: Value; label: string }[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** Radio buttons, drawn as a row of keys. */
export function Choices<Value>({ legend, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset role="radiogroup">
      <legend className="label">{legend}</legend>
      <div className="choices">
        {options.map((option) => (
          <label key={option.label} className="choice">
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
