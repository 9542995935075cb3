/** Finds numbers, fractions, percentages and powers of ten, each with its unit. */
import type { Language } from "../language/index.js";
import type { Range } from "../prediction.js";
import { inForm } from "../text/unicode.js";
import { convert, unitAt } from "./units.js";

export interface Quantity extends Range {
  kind: "quantity";
  /** Of a percentage, the share. */
  amount: number;
  unit: string | null;
  isInWords: boolean;
}

const DIGITS = String.raw`\d{1,3}(?:[ \u00a0\u202f']\d{3}){1,6}(?!\d)(?:[.,]\d{1,20})?|\d{1,20}(?:(?:[.,]|\{,\})\d{1,20}){0,6}|\.\d{1,20}`;
const EXPONENT = String.raw`(?:\^|\*\*) ?[{(]?[-−+]?\d{1,3}[})]?|[⁻⁺]?[⁰¹²³⁴-⁹]{1,3}`;
const NUMBER = new RegExp(
  String.raw`(?<![\p{L}\p{N}_^.@]|\^[{(-])(?<open>\\\( ?|\$(?=[^$\n]{1,60}\$))?(?<minus>(?<![\p{N})] ?)[-−])?(?:` +
    String.raw`(?:(?<whole>\d{1,6}) ?)?(?:\\[dt]?frac\{(?<top>\d{1,9})\}\{(?<bottom>\d{1,9})\}|(?<vulgar>[¼-¾⅐-⅞]))` +
    String.raw`|(?:(?<mixed>\d{1,6}) )?(?<above>\d{1,9}) ?/ ?(?<below>\d{1,9})(?![\d/]|[.,]\d)` +
    String.raw`|10(?<power>${EXPONENT})` +
    String.raw`|(?<digits>${DIGITS})(?:[eE](?<e>[-−+]?\d{1,3})| ?(?:[xX×*·]|\\times|\\cdot) ?10(?<times>${EXPONENT}))?` +
    String.raw`)(?!\d)(?<percent> ?(?:\\?%|per ?cent\b|[Pp]rozent\b))?`,
  "gu",
);
const CLOSE = / ?\\\)|\$/y;
/** Binary fractions and conversions are not exact. */
const ROUNDING = 1e-9;

/**
 * A mark before groups of three digits separates thousands, unless it is the language's decimal
 * mark. Anywhere else either mark is a decimal one, so "9,8" is 9.8 in English too.
 */
function decimal(written: string, decimalMark: string): number {
  const digits = written.replace(/[\s'{}]/g, "");
  const [, grouped, mark, fraction = "0"] =
    /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits) ?? [];
  const isGrouped = grouped && (mark !== decimalMark || digits.split(/[.,]/).length > 2);
  return Number(isGrouped ? `${grouped.replace(/\D/g, "")}.${fraction}` : digits.replace(",", "."));
}

const exponentOf = (written = "0") =>
  Number(
    inForm("NFKC", written)
      .replace("−", "-")
      .replace(/[^-\d]/g, ""),
  );

function amountOf(parts: Record<string, string | undefined>, decimalMark: string): number {
  const { whole, mixed, vulgar, digits, power, e, times } = parts;
  const [top = parts.top ?? parts.above, bottom = parts.bottom ?? parts.below] = vulgar
    ? inForm("NFKC", vulgar).split("⁄")
    : [];
  const size =
    top === undefined
      ? decimal(digits ?? "1", decimalMark) * 10 ** exponentOf(power ?? e ?? times)
      : Number(whole ?? mixed ?? 0) + Number(top) / Number(bottom);
  return (parts.minus ? -size : size) / (parts.percent ? 100 : 1);
}

export function quantitiesIn(text: string, language: Language): Quantity[] {
  const found: Quantity[] = [];
  const add = (start: number, after: number, amount: number, isInWords: boolean, open = false) => {
    const closing = (at: number) => {
      CLOSE.lastIndex = at;
      return open && CLOSE.test(text) ? CLOSE.lastIndex : at;
    };
    const unit = unitAt(text, closing(after), language);
    const end = closing(unit?.end ?? after);
    found.push({ kind: "quantity", start, end, amount, unit: unit?.unit ?? null, isInWords });
  };
  for (const { 0: written, index, groups = {} } of text.matchAll(NUMBER)) {
    const amount = amountOf(groups, language.decimalMark);
    if (!Number.isFinite(amount) || index < (found.at(-1)?.end ?? 0)) continue;
    add(index, index + written.length, amount, false, groups.open !== undefined);
  }
  for (const { start, end, amount } of language.numbersInWords(text)) add(start, end, amount, true);
  return joinParts(
    found.sort((a, b) => a.start - b.start),
    text,
  );
}

/** "1 h 30 min" is one quantity: a whole number of a unit, then less than one more of it. */
function joinParts(quantities: readonly Quantity[], text: string): Quantity[] {
  const joined: Quantity[] = [];
  for (const next of quantities) {
    const last = joined.at(-1);
    const rest =
      last?.unit &&
      next.unit &&
      last.unit !== next.unit &&
      Number.isInteger(last.amount) &&
      /^(?: |,? and )?$/.test(text.slice(last.end, next.start))
        ? convert(next.amount, next.unit, last.unit)
        : null;
    if (last && rest !== null && rest > 0 && rest < 1) {
      joined[joined.length - 1] = { ...last, end: next.end, amount: last.amount + rest };
    } else joined.push(next);
  }
  return joined;
}

/** `tolerance` is a share of the expected amount. A unit that only one of them has is not compared. */
export function isSameQuantity(expected: Quantity, said: Quantity, tolerance: number): boolean {
  const amount =
    expected.unit && said.unit ? convert(said.amount, said.unit, expected.unit) : said.amount;
  if (amount === null) return false;
  return Math.abs(amount - expected.amount) <= (tolerance + ROUNDING) * Math.abs(expected.amount);
}
