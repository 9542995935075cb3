import { mean, sum, tally } from "../features/statistics.js";
import type { Language } from "../language/index.js";
import type { Question } from "../question.js";
import { across, cosine } from "../text/vector-arithmetic.js";
import { meaningOf } from "../text/word-vectors.js";
import { type Answer, readAnswer } from "./answer.js";
import { changesSubject } from "./change-of-subject.js";

/** What the marked answers are about. */
export interface Topic {
  /** Terms, each with the number of texts that use it. */
  terms: [string, number][];
  /** The least evidence per term that an honest answer gives, or null with too few to tell. */
  leastEvidence: { whole: number; half: number } | null;
  /** The furthest that an honest essay strays in one stretch, or null for short answers. */
  furthestStray: number | null;
}

const MOST_TERMS = 3000;
const FEWEST_ANSWERS = 8;
/** A name or a phrase is too little to tell a wrong answer from an unrelated one. */
const FEWEST_TERMS = 5;
const FEWEST_TERMS_IN_HALF = 15;
/** The shortfall needed over all of an answer's terms, so that a few odd words are never enough. */
const MARGIN = 2;
/** How far below the marked answers' median the limit lies, in robust standard deviations. */
const deviationsFor = (answerCount: number) => 2.1 + 10 / answerCount;
/** A half strays further than a whole. The limit stays between two shares of the median. */
const LIMITS = {
  whole: { spread: 1, lowest: 0.3, highest: 0.65 },
  half: { spread: 1.25, lowest: 0.2, highest: 0.55 },
};

/** Under one honest essay in a hundred strays this many times as far as the median one. */
const STRAY_OVER_USUAL = 5.25;
const LEAST_STRAY = 11;
/** This share of the limit is enough in an essay that also changes its subject. */
const STRAY_WITH_NEW_SUBJECT = 0.45;

/** Evidence is the log odds of a term under a mix of the topic and the language at large. */
const TOPIC_SHARE = 0.4;
const MOST_EVIDENCE = 3;
/** Terms are about two in five of all words. */
const WORDS_PER_TERM = 2.5;

/** With only the question to go by, an answer must be far from it in meaning as well as in words. */
const UNMARKED_EVIDENCE = 0;
const UNRELATED_BELOW = 0.4;
const KEY_TERMS = 3;

export function learnTopic(
  question: Question,
  answers: readonly Answer[],
  language: Language,
): Topic {
  const texts = [...questionParts(question, language), ...answers].map(
    ({ terms }) => new Set(terms),
  );
  const terms = [...tally(texts.flatMap((text) => [...text]))]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_TERMS);

  const telling = answers.filter((answer) => answer.terms.length > 0);
  if (telling.length < FEWEST_ANSWERS) return { terms, leastEvidence: null, furthestStray: null };

  const evidenceOf = termEvidence(terms, language);
  const byTerm = telling.map((answer) => answer.terms.map((term) => evidenceOf(term, 1)));
  const leftOut = byTerm.map((evidence) => mean(evidence));
  const usual = median(leftOut);
  const deviation = 1.48 * median(leftOut.map((evidence) => Math.abs(evidence - usual)));
  const allowance = deviationsFor(telling.length) * deviation;
  const limit = ({ spread, lowest, highest }: typeof LIMITS.whole) =>
    Math.max(lowest * usual, Math.min(highest * usual, usual - spread * allowance));
  const whole = limit(LIMITS.whole);
  const usualStray = median(byTerm.map((evidence) => strayOf(evidence, whole)));
  return {
    terms,
    leastEvidence: { whole, half: limit(LIMITS.half) },
    furthestStray:
      question.kind === "essay" ? Math.max(LEAST_STRAY, STRAY_OVER_USUAL * usualStray) : null,
  };
}

/** The most by which any one stretch of terms falls short of the least evidence. */
function strayOf(evidence: number[], least: number): number {
  let [stray, furthest] = [0, 0];
  for (const each of evidence) {
    stray = Math.max(0, stray + least - each);
    furthest = Math.max(furthest, stray);
  }
  return furthest;
}

/** The answer, or a long part of it, uses few of the words that this question calls for. */
export async function offTopic(
  question: Question,
  topic: Topic,
  language: Language,
): Promise<(answer: Answer) => boolean> {
  const evidenceOf = termEvidence(topic.terms, language);
  const shareOf = termShares(topic.terms);
  const chanceOf = (term: string) => (shareOf(term, 0) + shareInLanguage(term, language)) / 2;
  const fallsShort = (terms: string[], least: number) =>
    terms.length >= FEWEST_TERMS && sum(terms.map((term) => evidenceOf(term, 0) - least)) < -MARGIN;

  const least = topic.leastEvidence;
  if (least === null) {
    if (!language.knowsItsWords) return () => false;
    const isUnrelated = await unrelatedTo(question, language);
    return ({ terms }) => fallsShort(terms, UNMARKED_EVIDENCE) && isUnrelated(terms);
  }
  return ({ terms }) => {
    const middle = Math.floor(terms.length / 2);
    const halves =
      middle < FEWEST_TERMS_IN_HALF ? [] : [terms.slice(0, middle), terms.slice(middle)];
    const evidence = terms.map((term) => evidenceOf(term, 0));
    const stray = strayOf(evidence, least.whole) / (topic.furthestStray ?? Infinity);
    return (
      fallsShort(terms, least.whole) ||
      halves.some((half) => fallsShort(half, least.half)) ||
      stray > 1 ||
      (stray > STRAY_WITH_NEW_SUBJECT && changesSubject(terms, chanceOf))
    );
  };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

function questionParts(
  { text, sourceText, references = [], keyPoints = [] }: Question,
  language: Language,
): Answer[] {
  return [text, sourceText, ...references, ...keyPoints.map((point) => point.text)]
    .filter((part) => part !== undefined)
    .map((part) => readAnswer(part, language));
}

/** `ownUses` leaves a marked answer's own use of the term out of its count. */
function termShares(terms: Topic["terms"]): (term: string, ownUses: number) => number {
  const counts = new Map(terms);
  const total = 1 + sum([...counts.values()]);
  return (term, ownUses) => Math.max(0, (counts.get(term) ?? 0) - ownUses) / total;
}

function shareInLanguage(term: string, { wordProbability }: Language): number {
  return WORDS_PER_TERM * wordProbability(term) + 1e-6;
}

function termEvidence(
  terms: Topic["terms"],
  language: Language,
): (term: string, ownUses: number) => number {
  const shareOf = termShares(terms);
  return (term, ownUses) => {
    const odds = shareOf(term, ownUses) / shareInLanguage(term, language);
    return Math.min(MOST_EVIDENCE, Math.log(1 - TOPIC_SHARE + TOPIC_SHARE * odds));
  };
}

async function unrelatedTo(
  question: Question,
  language: Language,
): Promise<(terms: string[]) => boolean> {
  const { wordProbability } = language;
  const asked = questionParts(question, language).flatMap(({ terms }) => terms);
  if (asked.length === 0) return () => false;

  // All word vectors point partly one way, which says nothing of the subject.
  const vectors = await language.openVectors({});
  const common = meaningOf(language.commonWords(1000), vectors, wordProbability);
  const subjectOf = (terms: string[]) =>
    across(meaningOf(new Set(terms), vectors, wordProbability), common);
  const subject = subjectOf(asked);

  // A story about patience may be about anything, so long as it names its theme.
  const keyTerms = [...tally(asked)]
    .map(([term, count]) => ({
      stem: term.slice(0, 5),
      weight: -count * Math.log(wordProbability(term)),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, KEY_TERMS);
  return (terms) =>
    !terms.some((term) => keyTerms.some(({ stem }) => term.startsWith(stem))) &&
    cosine(subjectOf(terms), subject) < UNRELATED_BELOW;
}
