import { isFunctionWord } from "../text/function-words.js";
import { baseForm } from "../text/lexicon.js";
import { correctSpelling } from "../text/spelling.js";
import { isWord, type Token, tokenize } from "../text/tokens.js";

/** A text, read once for all the flags. */
export interface Answer {
  text: string;
  tokens: Token[];
  /** The normal forms of its words and numbers. */
  words: string[];
  /** The words that carry subject matter, spelt right and uninflected. */
  terms: string[];
}

export function readAnswer(text: string): Answer {
  const tokens = tokenize(text);
  const terms = tokens
    .filter(({ kind, normal }) => kind === "word" && normal.length > 2)
    .map(({ normal }) => correctSpelling(normal))
    .filter((word) => !isFunctionWord(word))
    .map(baseForm);
  return { text, tokens, words: tokens.filter(isWord).map(({ normal }) => normal), terms };
}
