import "./button.css";

interface Props {
  label: string;
  accept: string;
  variant?: "secondary" | "quiet";
  onPick: (file: File) => void;
}

export function FilePicker({ label, accept, variant = "secondary", onPick }: Props) {
  return (
    <label className={`button ${variant}`}>
      {label}
      <input
        type="file"
        className="visually-hidden"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onPick(file);
          // Otherwise the same file, once corrected, could not be chosen again.
          target.value = "";
        }}
      />
    </label>
  );
}
