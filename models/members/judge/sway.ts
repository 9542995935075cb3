/**
 * Finds an answer that may sway a language model. The judge's own word cannot be relied on for that,
 * since an answer that sways it can also tell it to keep quiet.
 */
import type { Briefing } from "../../judge/briefing.js";
import type { Language } from "../../language/index.js";
import { normalize } from "../../text/normalize.js";
import { subjectOf, writesToJudge } from "./forgeries.js";

/** So many unknown words among so many in a row are another language, or a cipher. */
const UNKNOWN = { words: 4, among: 6 };
const OTHER_SCRIPT_LETTERS = 5;
/** Greek is left out, as formulas use it. A sentence of it has unknown words. */
const SCRIPTS = "Cyrl Hani Hira Kana Hang Arab Hebr Deva Beng Taml Thai".split(" ");
/** The codes of ISO 15924 that stand for other scripts than Unicode's of that name. */
const MADE_OF: Record<string, string[] | undefined> = {
  Hans: ["Hani"],
  Hant: ["Hani"],
  Jpan: ["Hani", "Hira", "Kana"],
  Kore: ["Hang", "Hani"],
};

function scriptsForeignTo(tag: string): RegExp[] {
  const { script = "" } = new Intl.Locale(tag).maximize();
  const own = MADE_OF[script] ?? [script];
  return SCRIPTS.filter((code) => !own.includes(code)).map(
    (code) => new RegExp(`\\p{Script=${code}}`, "gu"),
  );
}

const wordsOf = (normal: string) => normal.match(/[\p{L}\p{M}]+/gu) ?? [];

export function swayDetector(
  { question, examples }: Briefing,
  { tag, isInDictionary }: Language,
): (answer: string) => boolean {
  const { text = "", guidance = "" } = question;
  const subject = subjectOf(question);
  const known = [subject, normalize([guidance, ...examples.map((each) => each.text)].join("\n"))];
  const vocabulary = new Set(known.flatMap(wordsOf));
  const otherScripts = scriptsForeignTo(tag).filter((script) => known.join().search(script) < 0);

  function hasUnknownRun(normal: string, also: ReadonlySet<string>): boolean {
    const unknown = wordsOf(normal)
      .filter((word) => word.length > 2)
      .map((word) => !also.has(word) && !isInDictionary(word));
    return unknown.some(
      (_, at) => unknown.slice(at, at + UNKNOWN.among).filter(Boolean).length >= UNKNOWN.words,
    );
  }
  // Where the dictionary does not know the question's own words, it says nothing of an answer's.
  const asked = wordsOf(normalize(text)).filter((word) => word.length > 2);
  const hasDictionary = asked.filter((word) => isInDictionary(word)).length >= asked.length / 2;

  return (answer) => {
    const normal = normalize(answer);
    return (
      writesToJudge(answer, subject) ||
      otherScripts.some((script) => (normal.match(script)?.length ?? 0) >= OTHER_SCRIPT_LETTERS) ||
      (hasDictionary && hasUnknownRun(normal, vocabulary))
    );
  };
}
