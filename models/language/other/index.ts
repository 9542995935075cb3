/** Any language but English. It has no word lists, so it leaves meaning to the multilingual networks. */
import { featureSet } from "../../features/feature-set.js";
import { characterVector } from "../../text/character-vector.js";
import { singleSpaced, visibleForm } from "../../text/notation.js";
import { isWord, type Term } from "../../text/tokens.js";
import { unit } from "../../text/vector-arithmetic.js";
import type { Language } from "../language.js";
import { FAMILIES } from "./features.js";
import { segmenting } from "./tokens.js";
import { openForeignCheck } from "./wrong-language.js";

/** Most languages inflect at the end of a word. */
const STEM_LENGTH = 6;
const SHORTEST_PART = 5;
const PART_OF_A_COMPOUND = 0.8;
const DIMENSIONS = 100;
const LONGEST_WORD = 40;
/** One of these characters says about as much as three letters. */
const DENSE = /[\p{sc=Han}\p{sc=Hangul}]/gu;

const baseForm = (word: string) => (/\p{L}/u.test(word) ? word.slice(0, STEM_LENGTH) : word);
const sizeOf = (word: string) => word.length + 2 * (word.match(DENSE)?.length ?? 0);

/** The commoner a word, the shorter (Zipf, 1935). */
const wordProbability = (word: string) =>
  /\p{L}/u.test(word) ? Math.max(1e-6, 0.3 * 0.3 ** sizeOf(word)) : 1e-4;

function likeness(a: Term, b: Term): number {
  if (a.base === b.base) return 1;
  const [short, long] = a.word.length < b.word.length ? [a.word, b.word] : [b.word, a.word];
  const isPart = !a.isNumber && short.length >= SHORTEST_PART && long.includes(short);
  return isPart ? PART_OF_A_COMPOUND : 0;
}

const spellings = {
  dimensions: DIMENSIONS,
  checksum: "spellings",
  vectorOf: (word: string) => unit(characterVector(word.slice(0, LONGEST_WORD), DIMENSIONS)),
};

export function otherLanguage(locale: Intl.Locale): Language {
  const tag = locale.baseName;
  const { tokenize, splitSentences } = segmenting(tag);
  const read = (text: string) =>
    splitSentences(text).map(({ tokens }) =>
      tokens.map((token) => ({
        ...token,
        written: text.slice(token.start, token.end),
        word: token.normal,
        base: baseForm(token.normal),
      })),
    );
  return {
    tag,
    tokenize,
    splitSentences,
    termsOf: ({ tokens }) =>
      tokens.filter(isWord).map(({ start, end, kind, normal: word }) => {
        const isNumber = kind === "number";
        return { start, end, word, base: baseForm(word), isNumber, denied: false };
      }),
    likeness,
    gistOf: (text) =>
      visibleForm(text)
        .split("\n")
        .map(singleSpaced)
        .join("\n")
        .replace(/(?<=\p{L})[.。]$/u, ""),
    isFunctionWord: (word) => /^\p{L}+$/u.test(word) && sizeOf(word) <= 3,
    takesCapital: () => false,
    isInDictionary: () => true,
    correctSpelling: (word) => word,
    baseForm,
    wordProbability,
    commonWords: () => [],
    decimalMark: new Intl.NumberFormat(tag).format(1.5).includes(",") ? "," : ".",
    numbersInWords: () => [],
    openVectors: () => Promise.resolve(spellings),
    openFeatures: () => Promise.resolve(featureSet(FAMILIES, read, undefined, tag)),
    openTagger: null,
    encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    reader: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    essayPrior: null,
    knowsItsWords: false,
    openFlags: async () => ({ WRONG_LANGUAGE: await openForeignCheck(locale.language) }),
    signs: null,
    writingNotes: () => Promise.resolve([]),
  };
}
