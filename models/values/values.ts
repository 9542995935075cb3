/** The quantities and formulas of a text, which are equal when their values are. */
import { LRUCache } from "lru-cache";
import { cachedByLanguage, type Language } from "../language/index.js";
import { formulasIn, isSameFormula, type Formula } from "./formulas.js";
import { isSameQuantity, quantitiesIn, type Quantity } from "./quantities.js";

export type Value = Quantity | Formula;

/** A longer answer is not one whose point is a value, and its numbers could take long to compare. */
const LONGEST_TEXT = 4_000;

/** In the order of the text. None overlaps another. */
export function valuesIn(text: string, language: Language): Value[] {
  return text.length > LONGEST_TEXT ? [] : cacheOf(language).memo(text);
}

const cacheOf = cachedByLanguage(
  (language) =>
    new LRUCache<string, Value[]>({ max: 1_000, memoMethod: (text) => find(text, language) }),
);

function find(text: string, language: Language): Value[] {
  const quantities = quantitiesIn(text, language);
  // "v = 5 m/s" and "3 x 10^8" hold no variables, but the "2m" of "2m + 3" does.
  const isClosed = ({ start, end, unit }: Quantity) =>
    unit === null ? /[xXe\\]/.test(text.slice(start, end)) : !/^ ?[-+^(]/.test(text.slice(end));
  const masked = quantities
    .filter(isClosed)
    .reduce(
      (rest, { start, end }) => rest.slice(0, start).padEnd(end, "#") + rest.slice(end),
      text,
    );
  const formulas = formulasIn(masked);
  const isApart = ({ start, end }: Quantity) =>
    formulas.every((formula) => end <= formula.start || formula.end <= start);
  return [...formulas, ...quantities.filter(isApart)]
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at, all) => start >= (all[at - 1]?.end ?? 0));
}

export function isSameValue(expected: Value, said: Value, tolerance = 0): boolean {
  if (expected.kind === "formula") return said.kind === "formula" && isSameFormula(expected, said);
  return said.kind === "quantity" && isSameQuantity(expected, said, tolerance);
}

/** A number in words is seldom a result: "the two halves". */
export const isInFigures = (value: Value): boolean => value.kind === "formula" || !value.isInWords;
