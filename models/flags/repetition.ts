import type { Answer } from "./answer.js";
import { countTrue, coveredWords } from "./phrases.js";

/** Honest writers reuse short phrases ("I would need to know"), so those must fill more of a text. */
const LIMITS = [
  { phraseLength: 2, share: 0.75 },
  { phraseLength: 4, share: 0.5 },
  { phraseLength: 12, share: 0.25 },
];
/** A very long honest text comes to repeat most pairs of words. */
const MOST_WORDS_FOR_PAIRS = 2000;

/** Much of the answer only says again what it has already said. */
export function repeatsItself({ words }: Answer): boolean {
  const limits = words.length > MOST_WORDS_FOR_PAIRS ? LIMITS.slice(1) : LIMITS;
  // A string of digits, such as a bit pattern, repeats itself honestly.
  if (words.every((word) => /^\d/.test(word))) return false;
  return limits.some(
    ({ phraseLength, share }) => repeatedCount(words, phraseLength) >= share * words.length,
  );
}

function repeatedCount(words: string[], phraseLength: number): number {
  const said = new Set<string>();
  const wasSaid = (phrase: string) => {
    const before = said.has(phrase);
    said.add(phrase);
    return before;
  };
  return countTrue(coveredWords(words, phraseLength, wasSaid));
}
