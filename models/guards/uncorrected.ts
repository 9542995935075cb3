/** In "Correct this sentence", the sentence as it was given has nearly all the right words, and earns nothing. */
import { z } from "zod";
import { normalize } from "../text/normalize.js";
import { visibleForm } from "../text/notation.js";
import { countWords } from "../text/word-count.js";

export const originalsSchema = z.array(
  z.object({
    text: z.string(),
    /** Whether the correction is of capitals, accents or punctuation alone. */
    isExact: z.boolean(),
  }),
);
type Originals = z.infer<typeof originalsSchema>;

const FEWEST_WORDS = 3;
const SHARED_WITH_A_CORRECTION = 0.5;
const LONGEST = 600;
const MOST_TRIED = 40;
const QUOTED = /"([^"\n]+)"|(?<!\p{L})'([^\n]+)'(?!\p{L})|[«„]([^»"\n]+)[»"]/gu;

const wordsOf = (text: string): string[] => normalize(text).match(/[\p{L}\p{N}']+/gu) ?? [];
const formOf = (text: string, isExact: boolean) =>
  isExact ? visibleForm(text).replace(/^["']|["']$/g, "") : wordsOf(text).join(" ");

/** The parts of the question that a right answer is a small edit of. */
export function findOriginals(question: string, right: readonly string[]): Originals {
  const asked = visibleForm(question).slice(-4 * LONGEST);
  const parts = [
    ...Array.from(asked.matchAll(QUOTED), (match) => match[1] ?? match[2] ?? match[3]!),
    ...asked.split(/:\s|\n/),
    ...asked.split(/:\s|\n|(?<=[.!?])\s/),
  ].map((part) => formOf(part, true));
  const corrections = right.filter(({ length }) => length <= LONGEST).slice(0, MOST_TRIED);
  return [...new Set(parts)].flatMap((text) => {
    if (countWords(text) < FEWEST_WORDS || text === asked) return [];
    const words = wordsOf(text);
    const isEditOf = (correction: string) => {
      const others = wordsOf(correction);
      const shared = words.filter((word) => others.includes(word)).length;
      return shared >= SHARED_WITH_A_CORRECTION * Math.max(words.length, others.length);
    };
    const same = corrections.filter((each) => formOf(each, false) === formOf(text, false));
    // A right answer may be one of the question's options, with or without its stop.
    const bare = (each: string) => formOf(each, true).replace(/\.$/, "");
    if (!corrections.some(isEditOf) || same.some((each) => bare(each) === bare(text))) return [];
    return { text, isExact: same.length > 0 };
  });
}

export function isUncorrected(answer: string, originals: Originals): boolean {
  return (
    answer.length <= LONGEST &&
    originals.some(({ text, isExact }) => formOf(answer, isExact) === formOf(text, isExact))
  );
}
