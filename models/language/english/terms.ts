/** The words that carry a text's claims, each with whether it is affirmed or denied. */
import { isWord, type Sentence, type Term, type Token } from "../../text/tokens.js";
import { isFunctionWord, isNegation, wordSet } from "./function-words.js";
import { baseForm } from "./lexicon.js";
import { NUMBER_WORDS } from "./number-words.js";
import { correctSpelling } from "./spelling.js";

/** How many terms a negation reaches, if its clause does not end first. */
const NEGATION_REACH = 3;
const CLAUSE_STARTS = wordSet("but because and so since although while whereas then if when which");

export function termsOf({ tokens }: Sentence): Term[] {
  const terms: Term[] = [];
  let reach = 0;
  for (const [index, token] of tokens.entries()) {
    const { normal } = token;
    const next = tokens[index + 1];
    const isVerdict =
      normal === "no" && (!next || !isWord(next) || (index === 0 && isFunctionWord(next.normal)));
    const isListNumber =
      index === 0 && /^\d$/.test(normal) && /^[.)]$/.test(next?.normal ?? "") && tokens.length > 2;
    if (isListNumber) continue;
    if (isNegation(normal) && !isVerdict) {
      reach = next?.normal === "only" ? 0 : NEGATION_REACH;
    } else if (CLAUSE_STARTS.has(normal) || /^[,;:()]$/.test(normal)) {
      reach = 0;
    } else if (isVerdict || (isWord(token) && !isFunctionWord(normal))) {
      terms.push(termOf(token, reach-- > 0, isMinus(tokens, index - 1)));
    }
  }
  // An answer such as "A" or "before" has nothing else to be matched by.
  return terms.length > 0
    ? terms
    : tokens.filter(isWord).map((token) => termOf(token, false, false));
}

/** The dash of "-5", but not that of "20-60". */
function isMinus(tokens: readonly Token[], at: number): boolean {
  const dash = tokens[at];
  if (dash?.normal !== "-" || dash.end !== tokens[at + 1]!.start) return false;
  const before = tokens[at - 1];
  return !before || !isWord(before) || (before.kind !== "number" && before.end < dash.start);
}

function termOf({ start, end, kind, normal }: Token, denied: boolean, minus: boolean): Term {
  const value =
    kind === "number" ? Number(normal) * (minus ? -1 : 1) : NUMBER_WORDS.indexOf(normal);
  if (kind === "number" || value >= 0) {
    const base = Number.isNaN(value) ? normal : String(value);
    // "One" is more often a pronoun, so it can match a number but is never a wrong one.
    return { start, end, word: normal, base, isNumber: normal !== "one", denied };
  }
  const base = baseForm(correctSpelling(normal));
  return { start, end, word: normal, base, isNumber: false, denied };
}
