import type { EssayPriorWeights } from "../features/essay-prior-weights.js";
import type { FeatureSet } from "../features/feature-set.js";
import type { Resources } from "../model.js";
import type { Range, WritingNote } from "../prediction.js";
import type { Question, QuestionKind } from "../question.js";
import type { Sentence, Term, Token, TokenisedText } from "../text/tokens.js";
import type { WordVectors } from "../text/word-vectors.js";

/** `subjectWords` are words of the question and of good answers that the dictionary lacks. */
type Check = (answer: TokenisedText, subjectWords: ReadonlySet<string>) => boolean;

export type LanguageFlags = Partial<
  Record<"WRONG_LANGUAGE" | "NONSENSE" | "SHUFFLED_WORDS" | "KEYWORD_LIST", Check>
>;

/** Each is tried on a sentence's normal forms, with a space between each two. */
export interface Signs {
  CONCERN: RegExp;
  ADDRESSES_MARKER: RegExp;
  /** Sets aside what was just said, which the reader often misses: "but that is a myth". */
  dismissal: RegExp;
  /** A word with which a writer may turn from the answer to themselves. */
  ownVoice: RegExp;
}

/** All that scoring knows of one language. A `word` is a token's normal form. */
export interface Language {
  /** Its BCP 47 tag, which the model file records. */
  readonly tag: string;

  tokenize: (text: string) => Token[];
  /** Every token of the text is in exactly one sentence. */
  splitSentences: (text: string) => Sentence[];
  termsOf: (sentence: Sentence) => Term[];
  /** From 1 for the same claim, through 0 for an unrelated one, to -1 for its opposite. */
  likeness: (a: Term, b: Term) => number;
  /** The same for answers whose differences cannot matter, so that one mark covers them all. */
  gistOf: (text: string) => string;

  isFunctionWord: (word: string) => boolean;
  /** Whether a word of a letter or two has its capital anywhere in a sentence, as "I" does. */
  takesCapital: (word: string) => boolean;
  isInDictionary: (word: string) => boolean;
  /** The word that the writer most probably meant. */
  correctSpelling: (word: string) => string;
  /** The word without its inflection. */
  baseForm: (word: string) => string;
  /** The word's share of all that is said and written. It is never 0. */
  wordProbability: (word: string) => number;
  /** The most probable words, the most probable first. */
  commonWords: (count: number) => string[];

  /** Whether it has word lists. If not, what it says of a word is a guess from a word's form. */
  readonly knowsItsWords: boolean;
  readonly decimalMark: "." | ",";
  numbersInWords: (text: string) => (Range & { amount: number })[];

  /** A model passes the checksum that it stored, here and for the features. */
  openVectors: (resources: Resources, checksum?: string) => Promise<WordVectors>;
  openFeatures: (
    kind: QuestionKind,
    resources: Resources,
    checksum?: string,
  ) => Promise<FeatureSet>;
  /** Its tagger gives the parts of speech in each sentence of a text. */
  readonly openTagger: (() => Promise<(text: string) => string[][]>) | null;
  /** The sentence encoder that serves unless the operator names another. */
  readonly encoder: string;
  /** The same for the reader. */
  readonly reader: string;
  /** Weights over the essay features. With none, an essay needs marks or an answer key. */
  readonly essayPrior: EssayPriorWeights | null;

  /** The flags that need the language's words or grammar. One that is left out is never raised. */
  openFlags: () => Promise<LanguageFlags>;
  /** Plain wordings that raise these flags with or without the networks. */
  readonly signs: Signs | null;
  /** Spelling and grammar notes, in the order of the text. */
  writingNotes: (text: string, question: Question) => Promise<WritingNote[]>;
}
