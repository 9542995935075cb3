import { DEFAULT_LANGUAGE, type Language } from "../language/index.js";

/** Longer answers are alike only when they are the same, which bounds the work for a class of essays. */
const LONGEST_GIST = 1_000;

/**
 * Groups the answers that have the same gist. A shared mark is a grade, so no likeness short of that
 * will do: one capital, sign or letter can turn right into wrong.
 */
export function groupAlike(
  texts: readonly string[],
  language: Language = DEFAULT_LANGUAGE,
): number[][] {
  const groups = new Map<string, number[]>();
  for (const [index, text] of texts.entries()) {
    const key = text.length > LONGEST_GIST ? text : language.gistOf(text);
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return [...groups.values()];
}
