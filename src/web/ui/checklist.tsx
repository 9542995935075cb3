import { Checkbox } from "./fields.js";

interface Props {
  legend: string;
  hint: string;
  options: readonly { id: string; label: string }[];
  value: string[];
  onChange: (ids: string[]) => void;
}

export function Checklist({ legend, hint, options, value, onChange }: Props) {
  return (
    <fieldset className="stack tight">
      <legend className="label">{legend}</legend>
      <p className="small muted">{hint}</p>
      {options.map(({ id, label }) => (
        <Checkbox
          key={id}
          label={label}
          checked={value.includes(id)}
          onChange={({ target }) =>
            onChange(target.checked ? [...value, id] : value.filter((other) => other !== id))
          }
        />
      ))}
    </fieldset>
  );
}
