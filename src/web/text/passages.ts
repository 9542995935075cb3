export interface WeightedRange {
  /** UTF-16 indexes, as `String.slice` takes them. */
  start: number;
  end: number;
  weight: number;
}

export interface Passage {
  start: number;
  text: string;
  tone: "plain" | "for" | "against";
}

/** Marking everything explains nothing, so each highlight must carry this much of the strongest. */
const MIN_SHARE_OF_STRONGEST = 0.3;
const MAX_SHARE_OF_TEXT = 0.4;

function strongestRanges(text: string, ranges: readonly WeightedRange[]): WeightedRange[] {
  const byStrength = ranges
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const floor = Math.abs(byStrength[0]?.weight ?? 0) * MIN_SHARE_OF_STRONGEST;

  const chosen: WeightedRange[] = [];
  let covered = 0;
  for (const range of byStrength) {
    if (Math.abs(range.weight) < floor || covered > text.length * MAX_SHARE_OF_TEXT) break;
    chosen.push(range);
    covered += range.end - range.start;
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/** Cuts a text into passages that join back into it, with its weightiest ranges given a tone. */
export function splitIntoPassages(text: string, ranges: readonly WeightedRange[]): Passage[] {
  const passages: Passage[] = [];
  let position = 0;

  for (const range of strongestRanges(text, ranges)) {
    if (range.end <= position) continue;
    const start = Math.max(range.start, position);
    const tone = range.weight > 0 ? "for" : "against";
    const gap = text.slice(position, start);
    const previous = passages.at(-1);

    if (previous?.tone === tone && /^ *$/.test(gap)) {
      previous.text += text.slice(position, range.end);
    } else {
      if (gap) passages.push({ start: position, text: gap, tone: "plain" });
      passages.push({ start, text: text.slice(start, range.end), tone });
    }
    position = range.end;
  }

  const rest = text.slice(position);
  return rest ? [...passages, { start: position, text: rest, tone: "plain" }] : passages;
}
