import "./fields.css";
import { useId, type ComponentProps, type ReactNode } from "react";

interface Labelling {
  label: string;
  /** Keeps the label for screen readers alone. */
  labelHidden?: boolean;
  hint?: ReactNode;
  error?: string;
}

interface ControlProps {
  id: string;
  className: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

/** Ties a native control to its label, hint and error, and passes on the other props. */
function Field<Props extends Labelling>(props: {
  of: Props;
  control: (props: ControlProps & Omit<Props, keyof Labelling>) => ReactNode;
}) {
  const { label, labelHidden, hint, error, ...rest } = props.of;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={labelHidden ? "visually-hidden" : "label"}>
        {label}
      </label>
      {props.control({
        id,
        className: "control",
        "aria-describedby": `${id}-notes`,
        "aria-invalid": error !== undefined,
        ...rest,
      })}
      <div id={`${id}-notes`} className="field-notes small">
        {error && <p className="field-error">{error}</p>}
        {hint && <p className="muted">{hint}</p>}
      </div>
    </div>
  );
}

export function TextField(props: Labelling & ComponentProps<"input">) {
  return <Field of={props} control={(rest) => <input autoComplete="off" {...rest} />} />;
}

export function NumberField(props: Labelling & ComponentProps<"input">) {
  return <TextField type="number" step="any" {...props} />;
}

export function TextArea(props: Labelling & ComponentProps<"textarea">) {
  return <Field of={props} control={(rest) => <textarea dir="auto" {...rest} />} />;
}

export function Select(props: Labelling & ComponentProps<"select">) {
  return <Field of={props} control={(rest) => <select {...rest} />} />;
}

/** A select's options, from their labels by value. */
export function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Checkbox({ label, ...props }: { label: string } & ComponentProps<"input">) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...props} />
      {label}
    </label>
  );
}
