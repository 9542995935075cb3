import { Options, Select } from "./fields.js";

const ENCODINGS = {
  "windows-1252": "Western European (Windows-1252)",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Chinese (GB 18030)",
  "utf-16le": "UTF-16",
};

/** For a text file that is not UTF-8. The server never guesses, so the person says. */
export function EncodingChoice({
  value = "",
  onChange,
}: {
  value?: string;
  onChange: (encoding: string) => void;
}) {
  return (
    <div className="row">
      <Select
        label="The file’s encoding"
        hint="Check accents and quotation marks in the preview."
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="" disabled>
          Choose one
        </option>
        <Options labels={ENCODINGS} />
      </Select>
    </div>
  );
}
