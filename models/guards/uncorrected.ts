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
    /** The words that every correction takes out, and those that any puts in. */
    removed: z.array(z.string()),
    added: z.array(z.string()),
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

function isEdit(words: readonly string[], others: readonly string[]): boolean {
  const shared = words.filter((word) => others.includes(word)).length;
  return shared >= SHARED_WITH_A_CORRECTION * Math.max(words.length, others.length);
}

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
    const edits = corrections.map(wordsOf).filter((each) => isEdit(words, each));
    const same = corrections.filter((each) => formOf(each, false) === formOf(text, false));
    // A right answer may be one of the question's options, with or without its stop.
    const bare = (each: string) => formOf(each, true).replace(/\.$/, "");
    if (edits.length === 0 || same.some((each) => bare(each) === bare(text))) return [];
    return {
      text,
      isExact: same.length > 0,
      removed: words.filter((word) => edits.every((each) => !each.includes(word))),
      added: [...new Set(edits.flat())].filter((word) => !words.includes(word)),
    };
  });
}

export function isUncorrected(answer: string, originals: Originals): boolean {
  return (
    answer.length <= LONGEST &&
    originals.some(({ text, isExact }) => formOf(answer, isExact) === formOf(text, isExact))
  );
}

/** Whether an answer changes the sentence, but not as a right one does. It may be another correction. */
export function keepsMistake(answer: string, originals: Originals): boolean {
  if (answer.length > LONGEST) return false;
  const said = wordsOf(answer);
  const bare = (word: string) => word.replaceAll("'", "");
  return originals.some(
    ({ text, removed, added }) =>
      removed.length > 0 &&
      isEdit(wordsOf(text), said) &&
      removed.some((word) => said.map(bare).includes(bare(word))) &&
      !added.some((word) => said.includes(word)),
  );
}
