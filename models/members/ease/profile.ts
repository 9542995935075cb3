/** What EASE reads of a text, before any mark is known. */
import { LRUCache } from "lru-cache";
import { AMOUNT } from "../../features/family.js";
import { ratio } from "../../features/statistics.js";
import type { Language } from "../../language/index.js";
import type { Range } from "../../prediction.js";
import { hashWord } from "../../text/hash.js";
import { isWord, type Term } from "../../text/tokens.js";
import type { Setting } from "../member.js";

const TAG_GRAM_LENGTHS = [2, 3, 4];

export interface Profile {
  /** As `MEASURE_NAMES` has them, up to those on grammar, which depend on the marks. */
  measures: number[];
  words: Range[];
  /** Words alone and in pairs: as they were written, and as base forms with the spelling corrected. */
  bags: [written: Bag, stemmed: Bag];
  /** Runs of parts of speech, as hashes. A language with no tagger has none. */
  tagGrams: Uint32Array;
}

/** Hashes in the order of the text. Word `i` is at `2i`, and its pair with the next at `2i + 1`. */
export type Bag = Uint32Array;

/** EASE's own, in its order, but with counts as ln(1 + n). */
export const MEASURE_NAMES = [
  `${AMOUNT}: characters`,
  `${AMOUNT}: words`,
  `${AMOUNT}: commas`,
  `${AMOUNT}: apostrophes`,
  `${AMOUNT}: closing stops`,
  "Style: characters for each word",
  "Question's words: number (log)",
  "Question's words: share",
  "Question's words: number with synonyms (log)",
  "Question's words: share with synonyms",
  "Unusual grammar: number (log)",
  "Unusual grammar: share",
];

export async function openProfiler({
  question,
  language,
}: Setting): Promise<(text: string) => Profile> {
  const tagsOf = await language.openTagger?.();
  const prompt = `${question.text ?? ""}\n\n${question.sourceText ?? ""}`;
  const promptWords = new Set(language.tokenize(prompt).map(({ normal }) => normal));
  const isLikePrompt = likenessTo(prompt, language);

  return (text) => {
    const words = language.tokenize(text).filter(isWord);
    const meant = words.map(({ normal }) => language.correctSpelling(normal));
    const stems = meant.map(language.baseForm);
    const characters = text.replace(/\s+/g, " ").trim().length;
    const marks = [/[,，、،]/g, /['’]/g, /[.?!。？！؟]/g].map(
      (each) => text.match(each)?.length ?? 0,
    );
    const overlaps = [
      meant.filter((word) => promptWords.has(word)).length,
      meant.filter((word) => promptWords.has(word) || isLikePrompt(word)).length,
    ];
    return {
      measures: [
        ...[characters, words.length, ...marks].map(Math.log1p),
        ratio(characters, words.length),
        ...overlaps.flatMap((count) => [Math.log1p(count), ratio(count, words.length)]),
      ],
      words: words.map(({ start, end }) => ({ start, end })),
      bags: [
        bagOf(
          "written",
          words.map(({ normal }) => normal),
        ),
        bagOf("stemmed", stems),
      ],
      tagGrams: Uint32Array.from((tagsOf?.(text) ?? []).flatMap(runsIn), hashWord),
    };
  };
}

function bagOf(kind: string, words: string[]): Bag {
  const grams = words.flatMap((word, at) =>
    at === 0 ? [word] : [`${words[at - 1]!} ${word}`, word],
  );
  return Uint32Array.from(grams, (gram) => hashWord(`${kind} ${gram}`));
}

function runsIn(tags: string[]): string[] {
  return TAG_GRAM_LENGTHS.flatMap((length) =>
    tags.slice(length - 1).map((_, start) => tags.slice(start, start + length).join(" ")),
  );
}

/** Whether a word is a form or a synonym of one of the prompt's. */
function likenessTo(prompt: string, language: Language): (word: string) => boolean {
  const asTerm = (word: string): Term => {
    const base = language.baseForm(word);
    return { start: 0, end: 0, word, base, isNumber: false, denied: false };
  };
  const terms = language.splitSentences(prompt).flatMap(language.termsOf);
  const distinct = [...new Set(terms.map(({ word }) => word))].map(asTerm);
  const known = new LRUCache<string, boolean>({
    max: 20_000,
    memoMethod(word) {
      const term = asTerm(word);
      return distinct.some((other) => language.likeness(term, other) > 0);
    },
  });
  return (word) => !language.isFunctionWord(word) && known.memo(word);
}
