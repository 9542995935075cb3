// Finds the LaTeX and the code in a text. They are all the markup that a student's answer has.

export interface Span {
  kind: "formula" | "code";
  /** Set apart, on lines of its own. */
  block: boolean;
  /** UTF-16 indexes, with the delimiters. */
  start: number;
  end: number;
  /** What is between the delimiters, and where that starts. */
  content: string;
  contentStart: number;
  /** What follows the opening of a fenced block, usually the name of a language. */
  label?: string;
}

// Each search ends at the next delimiter of its kind, so no text takes quadratic time.
const SPAN = new RegExp(
  [
    /^[ \t]*(?<fence>`{3,8})(?<label>[^`\n]*)\n(?<fenced>(?:(?![ \t]*\k<fence>)[^\n]*\n)*)[ \t]*\k<fence>`*[ \t]*$/,
    /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>(?:[^`\n]|(?<!`)(?!\k<ticks>(?!`))`+(?!`))+)\k<ticks>(?!`)/,
    /\\\((?<round>(?:[^\\]|\\[^()])+)\\\)/,
    /\\\[(?<square>(?:[^\\]|\\[^[\]])+)\\\]/,
    /(?<!\$)\$\$(?<double>(?:[^\\$]|\\[^])+)\$\$(?!\$)/,
    // Pandoc's rule: no space inside either sign, and no digit after the second. Nor is it a
    // formula if it is a price and then words, or breaks off before a name, as in $HOME/$USER.
    /(?<!\$)\$(?!\s|\d[^\\$^_{=\n]* [A-Za-z]{2,} )(?<single>(?:[^\\$\n`]|\\.)+)(?<!\s)\$(?!\d)(?!(?<=[-+*/=,.:;([{_>]\$)[A-Za-z{(])/,
    /\\[\\$`]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "dgm",
);

const FORMS = [
  ["fenced", "code", true],
  ["code", "code", false],
  ["round", "formula", false],
  ["square", "formula", true],
  ["double", "formula", true],
  ["single", "formula", false],
] as const;

/** In their order, and never overlapping. A delimiter that nothing closes is plain text. */
export function findSpans(text: string): Span[] {
  return [...text.matchAll(SPAN)].flatMap(({ 0: whole, index: start, groups, indices }) =>
    FORMS.flatMap(([name, kind, block]) => {
      const [content, place] = [groups?.[name], indices?.groups?.[name]];
      if (!place || !content?.trim()) return [];
      const label = groups?.label?.trim() || undefined;
      const end = start + whole.length;
      return { kind, block, start, end, content, contentStart: place[0], label };
    }),
  );
}
