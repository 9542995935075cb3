import { oneLine } from "../../markup/plain-text.js";
import { Options, Select } from "../ui/fields.js";

interface Row {
  savedId: string | null;
  merges?: string;
}

interface Props {
  noun: string;
  rows: (Row & { words: string })[];
  place: number;
  onMerge: (into: number) => void;
}

const LONGEST_OPTION = 60;

/** The ids that `into` takes in, once `row` is merged into it. */
export function mergesOf(into: Row, row: Row): string {
  return [into.merges, row.savedId, row.merges].filter(Boolean).join(" ");
}

/** Only saved items can have been marked, so only they are worth merging. */
export function MergeChoice({ noun, rows, place, onMerge }: Props) {
  const others = rows.flatMap(({ savedId, words }, index) =>
    savedId && index !== place
      ? [[`at ${index}`, oneLine(words).slice(0, LONGEST_OPTION)] as const]
      : [],
  );
  if (!rows[place]?.savedId || others.length === 0) return null;
  return (
    <div className="merge-choice small beside-label">
      <Select
        label={`Merge ${noun} ${place + 1} into`}
        labelHidden
        value=""
        onChange={({ target }) => {
          // The focus would otherwise go with the row.
          target
            .closest("fieldset")
            ?.querySelector<HTMLElement>(":scope > * > * > [data-add]")
            ?.focus();
          onMerge(Number(target.value.slice("at ".length)));
        }}
      >
        <Options labels={{ "": "Merge into…", ...Object.fromEntries(others) }} />
      </Select>
    </div>
  );
}
