import { isFunctionWord } from "../text/function-words.js";
import { correctSpelling } from "../text/spelling.js";
import type { Answer } from "./answer.js";
import { countTrue } from "./phrases.js";

/** Fewer words are a phrase, or a list of the few things that were asked for. */
const FEWEST_WORDS = 8;
/** English prose has about one in two, and terse notes one in four. */
const MOST_FUNCTION_WORDS = 0.1;
/** This many keywords in a row are a list, whatever prose surrounds them. */
const LONG_RUN = 15;

/** Subject words with no grammar to relate them. */
export function isKeywordList({ tokens }: Answer): boolean {
  // Numbers and lone letters are left out, since a calculation needs no grammar.
  const isGrammar = tokens
    .filter(({ kind, normal }) => kind === "word" && (normal.length > 1 || isFunctionWord(normal)))
    .map(({ normal }) => isFunctionWord(correctSpelling(normal)));
  if (isGrammar.length < FEWEST_WORDS) return false;

  let run = 0;
  for (const grammar of isGrammar) {
    run = grammar ? 0 : run + 1;
    if (run >= LONG_RUN) return true;
  }
  return countTrue(isGrammar) <= MOST_FUNCTION_WORDS * isGrammar.length;
}
