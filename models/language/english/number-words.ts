import type { Range } from "../../prediction.js";
import { wordSet } from "./function-words.js";

export const NUMBER_WORDS = [
  ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty`),
];
const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 };
const COUNT = NUMBER_WORDS.join("|");
/** "Half" needs no count, but "the third" and "half-life" are no numbers. Nor is a lone "one". */
const NUMBER = new RegExp(
  String.raw`(?<![\w-])(?:(a|${COUNT})[ -](${Object.keys(PARTS).join("|")})s?|half|(?!one\b)(${COUNT}))(?![\w-])`,
  "gi",
);

export function numbersInWords(text: string): (Range & { amount: number })[] {
  const valueOf = (word = "a") => NUMBER_WORDS.indexOf(word.toLowerCase().replace(/^a$/, "one"));
  return Array.from(
    text.matchAll(NUMBER),
    ({ 0: written, 1: count, 2: part, 3: whole, index }) => ({
      start: index,
      end: index + written.length,
      amount: whole ? valueOf(whole) : valueOf(count) / PARTS[part?.toLowerCase() ?? "half"]!,
    }),
  );
}
