// Writes on one line what a page raises, lowers or stacks, in the same way for every format.

export type Script = "raised" | "lowered";

export interface Span {
  text: string;
  script?: Script;
}

const PLAIN = "0123456789+-−–=()n";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ";
const ORDINAL_ENDING = /^(st|nd|rd|th|e|er|re|ème)$/i;
/** These mean the same on the line as above it. */
const MARKS = /^[\s*†‡°′″'®™©.,]*$|^\[[\d\s,–-]+\]$/;
const SINGLE_TERM = /^(?:[\d.,]+|[\p{L}\p{M}]+|\([^()]*\))[\p{No}⁺⁻]*$/u;
/** A function's name or a large sign, with any limits or powers. */
const OPERATOR =
  /^(?:(?:arc)?(?:sin|cos|tan|cot)h?|log|ln|exp|lim|[∑∏∫∮])(?:[_^](?:\([^()]*\)|\p{L})|[\p{No}ⁿₙ⁻])*$/u;

/** In brackets, unless it is one number or name. */
export function grouped(text: string): string {
  const term = text.trim();
  return SINGLE_TERM.test(term) ? term : `(${term})`;
}

export function fraction(above: string, below: string): string {
  return `${grouped(above)}/${grouped(below)}`;
}

export function root(of: string, degree = ""): string {
  return `${scripted(degree, "raised")}√${grouped(of)}`;
}

export function matrix(rows: string[][]): string {
  return rows.map((cells) => cells.join(", ")).join("; ");
}

/** As in 10⁸ and H₂O where Unicode has the characters, and otherwise as in e^(2x) and v_max. */
export function scripted(text: string, script: Script): string {
  if (MARKS.test(text)) return text;
  const [forms, sign] = script === "raised" ? [RAISED, "^"] : [LOWERED, "_"];
  const core = text.trim();
  const small = Array.from(core.replaceAll(" ", ""), (each) => forms[PLAIN.indexOf(each)]);
  return text.replace(core, () => (small.every(Boolean) ? small.join("") : sign + grouped(core)));
}

export function joinSpans(spans: readonly Span[]): string {
  const runs: Span[] = [];
  for (const { text, script } of spans.filter((span) => span.text !== "")) {
    const last = runs.at(-1);
    if (last && last.script === script) last.text += text;
    else runs.push({ text, script });
  }
  return runs
    .map(({ text, script }, index) => {
      const followsNumber = /\d/.test(runs[index - 1]?.text.at(-1) ?? "");
      const isOrdinal = followsNumber && ORDINAL_ENDING.test(text.trim());
      return script && !isOrdinal ? scripted(text, script) : text;
    })
    .join("");
}

/** Terms are parted where they would run together: 1 and 1/2 is not 11/2, nor sin and x "sinx". */
export function joinTerms(terms: readonly { text: string; isFraction: boolean }[]): string {
  return terms
    .map(({ text, isFraction }, index) => {
      const next = terms[index + 1]?.text ?? "";
      if (!isFraction) return OPERATOR.test(text) && /^[\p{L}\d]/u.test(next) ? `${text} ` : text;
      const before = /[\p{L}\p{N}]/u.test(terms[index - 1]?.text.at(-1) ?? "") ? " " : "";
      const after = /^[\p{L}\p{N}(]/u.test(next) ? " " : "";
      return before + text + after;
    })
    .join("");
}
