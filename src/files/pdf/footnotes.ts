import { scripted } from "../page/notation.js";
import { quantile } from "./geometry.js";
import type { Line } from "./lines.js";
import type { PageLines } from "./running-heads.js";

const NOTE_MARK = /^[⁰¹²³⁴-⁹]+ ?\S/;
const RAISED_NUMBER = /[⁰¹²³⁴-⁹]+/g;
/** LibreOffice does not raise the number that opens a note. */
const LEVEL_MARK = /^\d{1,3}(?= ?[\p{L}"“‘])/u;

/** Moves each page's footnotes to the end, since a sentence may run on past them to the next page. */
export function withFootnotesLast(pages: readonly PageLines[]): PageLines[] {
  const parts = pages.map((page) => {
    const notes = footnotesAmong(page.lines);
    return {
      body: { ...page, lines: page.lines.slice(0, page.lines.length - notes.length) },
      notes: { ...page, lines: notes },
    };
  });
  return [...parts.map(({ body }) => body), ...parts.map(({ notes }) => notes)];
}

function footnotesAmong(lines: readonly Line[]): Line[] {
  const body =
    quantile(
      lines.flatMap(({ glyphs }) => glyphs.map(({ size }) => size)),
      0.75,
    ) ?? 0;
  const end = lines.findLastIndex(({ size }) => size > 0.95 * body) + 1;
  const cited = new Set(lines.slice(0, end).flatMap(({ text }) => text.match(RAISED_NUMBER) ?? []));
  const raise = (number: string) => {
    const mark = scripted(number, "raised");
    return cited.delete(mark) ? mark : number;
  };
  const small = lines
    .slice(end)
    .map((line) => ({ ...line, text: line.text.replace(LEVEL_MARK, raise) }));
  const first = small.findIndex(({ text }) => NOTE_MARK.test(text));
  return first < 0 ? [] : small.slice(first);
}
