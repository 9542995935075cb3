/** Proposes key points from a reference answer, for the instructor to confirm. */
import { countWords } from "../text/word-count.js";

const MOST_POINTS = 12;
const LONGEST_REFERENCE = 5_000;
const FEWEST_WORDS_IN_A_CLAUSE = 4;
const BULLET = /^\s*(?:[-*•–]|\(?(?:\d{1,2}|[a-h])[.)])\s+/u;
/** A joint that a whole clause follows. A bare "and" more often joins two words. */
const JOINT = /;\s+|,\s+(?:and so|so|and|but|which means(?: that)?|therefore|because)\s+/g;

/** Its lines and sentences, and in English the clauses of a sentence that makes several claims. */
export function splitIntoPoints(reference: string, language = "en"): string[] {
  const segmenter = new Intl.Segmenter(language, { granularity: "sentence" });
  const points = reference
    .slice(0, LONGEST_REFERENCE)
    .split(/[\r\n]+/)
    .flatMap((line) =>
      Array.from(segmenter.segment(line.replace(BULLET, "")), (each) => each.segment),
    )
    .filter((sentence) => !/:\s*$/.test(sentence))
    .flatMap(clausesOf)
    .map((point) => point.trim().replace(/[.。]$/, ""))
    .filter((point) => countWords(point) > 0)
    .map((point) => point.replace(/^\p{Ll}(?=\p{Ll}{2})/u, (first) => first.toUpperCase()));
  return [...new Set(points)].slice(0, MOST_POINTS);
}

function clausesOf(sentence: string): string[] {
  const clauses = sentence.split(JOINT);
  return clauses.every((each) => countWords(each) >= FEWEST_WORDS_IN_A_CLAUSE)
    ? clauses
    : [sentence];
}
