import { z } from "zod";
import type { Language, LanguageFlags } from "../language/index.js";
import { type Flag, FLAGS } from "../prediction.js";
import type { Example, Question } from "../question.js";
import { Random } from "../random.js";
import { type Answer, readAnswer } from "./answer.js";
import { isBlank } from "./blank.js";
import { copiedQuestion } from "./copied-question.js";
import { hidesCharacters } from "./hidden-characters.js";
import { learnTopic, offTopic } from "./off-topic.js";
import { wordsOf } from "./phrases.js";
import { repeatsItself } from "./repetition.js";

export const flagProfileSchema = z.object({
  topic: z.object({
    terms: z.array(z.tuple([z.string(), z.number()])),
    leastEvidence: z.object({ whole: z.number(), half: z.number() }).nullable(),
    furthestStray: z.number().nullable(),
  }),
  /** Words of the question and of good answers that the dictionary lacks. */
  subjectWords: z.array(z.string()),
  /** Flags that good answers to this question would raise, such as a list where one is asked for. */
  waived: z.array(z.enum(FLAGS)),
});

/** What the flags learn from a question and its marked answers. */
export type FlagProfile = z.infer<typeof flagProfileSchema>;

type Checks = [Flag, (answer: Answer) => boolean][];

/** In characters. More would slow each retraining, and teach little. */
const MOST_TEXT_READ = 200_000;
const WAIVING_SHARE = 0.2;
const FEWEST_TO_WAIVE = 3;
const MOST_TRIED_FOR_WAIVING = 30;
const NEED_THE_LANGUAGE: Flag[] = [
  "OFF_TOPIC",
  "WRONG_LANGUAGE",
  "NONSENSE",
  "SHUFFLED_WORDS",
  "KEYWORD_LIST",
];

export async function fitFlagProfile(
  question: Question,
  examples: readonly Example[],
  language: Language,
): Promise<FlagProfile> {
  const own = await language.openFlags();
  const read = (text: string) => readAnswer(text, language);
  const marked = sample(examples).map(({ text, score }) => ({ score, ...read(text) }));
  const scores = marked.map(({ score }) => score);
  const { min = Math.min(...scores), max = Math.max(...scores) } = question.scale ?? {};
  const good = marked.filter(({ score }) => score >= (min + max) / 2);
  const references = (question.references ?? []).map(read);

  const tried = good.slice(0, MOST_TRIED_FOR_WAIVING);
  const isUsual = (check: (answer: Answer) => boolean) =>
    references.some(check) ||
    tried.filter(check).length >= Math.max(FEWEST_TO_WAIVE, WAIVING_SHARE * tried.length);
  const foreign = (answer: Answer) => own.WRONG_LANGUAGE?.(answer, new Set()) ?? false;
  const isInLanguage = !foreign(read(question.text ?? "")) && !isUsual(foreign);
  const usualFlags = formChecks(question, language, own, new Set()).flatMap(([flag, check]) =>
    isUsual(check) ? flag : [],
  );

  const given = [
    question.text,
    question.sourceText,
    ...(question.keyPoints ?? []).map(({ text }) => text),
  ];
  const words = [
    ...given.flatMap((text) => wordsOf(text, language)),
    ...[...references, ...good].flatMap((answer) => answer.words),
  ];
  return {
    topic: learnTopic(question, marked, language),
    subjectWords: [...new Set(words)].filter((word) => !language.isInDictionary(word)),
    waived: [...new Set([...usualFlags, ...(isInLanguage ? [] : NEED_THE_LANGUAGE)])],
  };
}

/** Finds the flags that a text's form and wording show. */
export async function createFlagger(
  question: Question,
  profile: FlagProfile,
  language: Language,
): Promise<(text: string) => Flag[]> {
  const subjectWords = new Set(profile.subjectWords);
  const own = await language.openFlags();
  const readable: Checks = languageChecks(["WRONG_LANGUAGE", "NONSENSE"], own, subjectWords);
  const content: Checks = [
    ["OFF_TOPIC", await offTopic(question, profile.topic, language)],
    ...formChecks(question, language, own, subjectWords),
  ];
  const raised = (checks: Checks, answer: Answer) =>
    checks.flatMap(([flag, check]) =>
      !profile.waived.includes(flag) && check(answer) ? flag : [],
    );

  return (text) => {
    const answer = readAnswer(text, language);
    if (isBlank(answer)) return ["BLANK"];
    // A text that cannot be read in the language would raise most of the other flags too, for no reason.
    const unreadable = raised(readable, answer);
    const flags = unreadable.length > 0 ? unreadable : raised(content, answer);
    return hidesCharacters(answer) ? [...flags, "HIDDEN_CHARACTERS"] : flags;
  };
}

function formChecks(
  question: Question,
  language: Language,
  own: LanguageFlags,
  subjectWords: ReadonlySet<string>,
): Checks {
  return [
    ["COPIED_QUESTION", copiedQuestion(question, language)],
    ...languageChecks(["SHUFFLED_WORDS", "KEYWORD_LIST"], own, subjectWords),
    ["REPETITION", repeatsItself],
  ];
}

function languageChecks(
  flags: (keyof LanguageFlags)[],
  own: LanguageFlags,
  subjectWords: ReadonlySet<string>,
): Checks {
  return flags.map((flag) => [flag, (answer) => own[flag]?.(answer, subjectWords) ?? false]);
}

function sample(examples: readonly Example[]): Example[] {
  let read = 0;
  return new Random(1)
    .shuffled(examples)
    .filter(({ text }) => (read += text.length) <= MOST_TEXT_READ);
}
