import type { Language } from "../language.js";
import { ESSAY_PRIOR_WEIGHTS } from "./essay-prior-weights.js";
import { openFeatures } from "./features/index.js";
import { isKeywordList } from "./flags/keyword-list.js";
import { isNonsense } from "./flags/nonsense.js";
import { hasShuffledWords } from "./flags/shuffled-words.js";
import { signs } from "./flags/signs.js";
import { isForeign } from "./flags/wrong-language.js";
import { isFunctionWord } from "./function-words.js";
import { gistOf } from "./gist.js";
import { baseForm, isEnglishWord, lexiconWords, wordProbability } from "./lexicon.js";
import { likeness } from "./likeness.js";
import { numbersInWords } from "./number-words.js";
import { readSentences } from "./read-sentences.js";
import { splitSentences } from "./sentences.js";
import { correctSpelling } from "./spelling.js";
import { termsOf } from "./terms.js";
import { tokenize } from "./tokens.js";
import { openVectors } from "./vectors.js";
import { writingNotes } from "./writing-notes.js";

/** Importing it reads no file: each word list loads when it is first used. */
export const english: Language = {
  tag: "en",
  tokenize,
  splitSentences,
  termsOf,
  likeness,
  gistOf,
  isFunctionWord,
  takesCapital: (word) => ["i", "mr", "dr"].includes(word),
  isInDictionary: isEnglishWord,
  correctSpelling,
  baseForm,
  wordProbability,
  commonWords: (count) => Array.from({ length: count }, (_, rank) => lexiconWords().wordAt(rank)),
  knowsItsWords: true,
  decimalMark: ".",
  numbersInWords,
  openVectors,
  openFeatures,
  async openTagger() {
    const { tagSentence } = await import("./tagger.js");
    return (text) => readSentences(text).map((each) => tagSentence(each).map(({ tag }) => tag));
  },
  encoder: "Xenova/all-MiniLM-L6-v2",
  reader: "cross-encoder/nli-deberta-v3-small",
  essayPrior: ESSAY_PRIOR_WEIGHTS,
  openFlags: () =>
    Promise.resolve({
      WRONG_LANGUAGE: isForeign,
      NONSENSE: isNonsense,
      SHUFFLED_WORDS: hasShuffledWords,
      KEYWORD_LIST: isKeywordList,
    }),
  signs,
  writingNotes,
};
