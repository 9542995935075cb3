/** Finds a draft of feedback that would tell a student what is not theirs to see. */
import { normalize } from "../text/normalize.js";
import type { Briefing } from "./briefing.js";

/** So many words in a row are a quotation. */
const RUN = 4;
/** Words that begin with the same so many letters count as one, in any language. */
const STEM = 4;
/** A secret this short, or a key that adds so few words to what is known, is given away by any one. */
const PHRASE = 3;

const words = new Intl.Segmenter(undefined, { granularity: "word" });

const wordsOf = (text: string) =>
  [...words.segment(normalize(text))].flatMap((each) => (each.isWordLike ? each.segment : []));

const runsOf = (all: string[]) => all.slice(RUN - 1).map((_, at) => all.slice(at, at + RUN).join());

/** Short words in Latin letters are mostly grammar. */
const stemsOf = (all: string[]) =>
  all.flatMap((word) => (/^[a-z']{1,3}$/.test(word) && all.length > 1 ? [] : word.slice(0, STEM)));

const sentencesOf = (text: string) => text.split(/(?<=[.!?;])\s+|[\n。]/);

/** Numbers, formulas and acronyms, each of which may be the whole answer. */
const termsOf = (sentence: string) =>
  [...words.segment(sentence)].flatMap(({ segment }) =>
    /\p{N}|\p{Lu}.*\p{Lu}/u.test(segment) ? normalize(segment) : [],
  );

/** Whether it quotes a secret, or has half of what one of its sentences adds to what the student knows. */
export function leaks(draft: string, { question, examples }: Briefing, answer: string): boolean {
  const { references = [], keyPoints = [], wrongIdeas = [], guidance = "" } = question;
  const known = [question.text, question.sourceText, answer]
    .flatMap((text) => sentencesOf(text ?? ""))
    .flatMap(wordsOf);
  const [knownRuns, knownStems] = [new Set(runsOf(known)), new Set(stemsOf(known))];
  const said = wordsOf(draft);
  const saidRuns = new Set(runsOf(said));
  const saidStems = new Set(said.map((word) => word.slice(0, STEM)));
  const tells = (word: string) => said.includes(word) && !known.includes(word);

  function givesAway(sentence: string, isKey: boolean): boolean {
    const secret = wordsOf(sentence);
    if (runsOf(secret).some((run) => saidRuns.has(run) && !knownRuns.has(run))) return true;
    const news = [...new Set(stemsOf(secret))].filter((stem) => !knownStems.has(stem));
    // Where no long word is news, the answer is a short one, as in "It is the Sun."
    const ending = secret.slice(-1).filter((word) => news.length === 0 && word.length < STEM);
    if (isKey && [...termsOf(sentence), ...ending].some(tells)) return true;
    const told = news.filter((stem) => saidStems.has(stem)).length;
    const isShort = secret.length <= PHRASE || news.length <= (isKey ? PHRASE : 1);
    return told >= (isShort ? 1 : Math.max(2, news.length / 2));
  }

  const key = [...references, ...keyPoints.map(({ text }) => text)];
  const others = [guidance, ...wrongIdeas, ...examples.map(({ text }) => text)];
  return (
    key.flatMap(sentencesOf).some((sentence) => givesAway(sentence, true)) ||
    others.flatMap(sentencesOf).some((sentence) => givesAway(sentence, false))
  );
}
