/** Finds a draft of feedback that would tell a student what is not theirs to see. */
import { normalize } from "../text/normalize.js";
import type { Briefing } from "./briefing.js";

/** So many words in a row are a quotation. */
const RUN = 4;
/** Words that begin with the same so many letters count as one, in any language. */
const STEM = 4;
/** A secret this short, such as a name or a number, is given away by any word of it. */
const PHRASE = 3;

const words = new Intl.Segmenter(undefined, { granularity: "word" });

const wordsOf = (text: string) =>
  [...words.segment(normalize(text))].flatMap((each) => (each.isWordLike ? each.segment : []));

const runsOf = (all: string[]) => all.slice(RUN - 1).map((_, at) => all.slice(at, at + RUN).join());

/** Short words in Latin letters are mostly grammar. */
const stemsOf = (all: string[]) =>
  all.flatMap((word) => (/^[a-z']{1,3}$/.test(word) && all.length > 1 ? [] : word.slice(0, STEM)));

const sentencesOf = (text: string) => text.split(/(?<=[.!?;])\s+|[\n。]/);

/** Whether it quotes a secret, or has half of what one of its sentences adds to what the student knows. */
export function leaks(draft: string, { question, examples }: Briefing, answer: string): boolean {
  const { references = [], keyPoints = [], guidance = "" } = question;
  const known = [question.text, question.sourceText, answer]
    .flatMap((text) => sentencesOf(text ?? ""))
    .flatMap(wordsOf);
  const [knownRuns, knownStems] = [new Set(runsOf(known)), new Set(stemsOf(known))];
  const said = wordsOf(draft);
  const saidRuns = new Set(runsOf(said));
  const saidStems = new Set(said.map((word) => word.slice(0, STEM)));

  const key = [...references, ...keyPoints.map(({ text }) => text)];
  const secrets = [...key, guidance, ...examples.map(({ text }) => text)];
  return secrets.flatMap(sentencesOf).some((sentence) => {
    const secret = wordsOf(sentence);
    if (runsOf(secret).some((run) => saidRuns.has(run) && !knownRuns.has(run))) return true;
    const news = [...new Set(stemsOf(secret))].filter((stem) => !knownStems.has(stem));
    const told = news.filter((stem) => saidStems.has(stem)).length;
    const fewest = secret.length <= PHRASE || news.length === 1 ? 1 : Math.max(2, news.length / 2);
    return told >= fewest;
  });
}
