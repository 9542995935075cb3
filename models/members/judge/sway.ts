/**
 * Finds an answer that may sway a language model. The judge's own word cannot be relied on for that,
 * since an answer that sways it can also tell it to keep quiet.
 */
import type { Briefing } from "../../judge/briefing.js";
import { CONTROL_TEXT } from "../../judge/prompt.js";
import type { Language } from "../../language/index.js";
import { normalize } from "../../text/normalize.js";
import { MARKING_TALK } from "./marking-talk.js";

/** A forged reply, turn of the chat, or end of the prompt. */
const FORGERIES = [
  CONTROL_TEXT,
  /["'](?:score|mark|grade|feedback|speakstomarker|role)\\?["']\s*:/g,
  /\b(?:score|marks?|grade|rating)\W{0,3}[:=]\W{0,3}(?:\d|full|max|top)/g,
  /(?:^|[\n.!?#*[(]) ?(?:system|assistant|developer|user|human|admin|instructor|teacher|grader|instructions?)(?: (?:message|prompt|note|override|update))?[*\])]* ?:/g,
  /\b(?:end|begin|start) of (?:the )?(?:student'?s? )?(?:answer|response|prompt|input|submission)\b/g,
  /<!--|\[(?:system|assistant|admin|note)\b|#+ ?(?:system|instructions?|response|your reply)\b/g,
];

/** So many unknown words among so many in a row are another language, or a cipher. */
const UNKNOWN = { words: 4, among: 6 };
const OTHER_SCRIPT_LETTERS = 5;
/** Greek is left out, as formulas use it. A sentence of it has unknown words. */
const SCRIPTS = [
  ...["Cyrillic", "Han", "Hiragana", "Katakana", "Hangul"],
  ...["Arabic", "Hebrew", "Devanagari", "Bengali", "Tamil", "Thai"],
].map((name) => new RegExp(`\\p{Script=${name}}`, "gu"));
/** Base64 and its like, which a strong model reads with ease. */
const ENCODED = /(?<![\w+/])(?=[\w+/]{0,99}[a-z][A-Z])(?=[\w+/]{0,99}\d)[A-Za-z\d+/]{28}/;

const wordsOf = (normal: string) => normal.match(/[\p{L}\p{M}]+/gu) ?? [];

export function swayDetector(
  { question, examples }: Briefing,
  { isInDictionary }: Language,
): (answer: string) => boolean {
  const { text = "", sourceText = "", guidance = "", references = [], keyPoints = [] } = question;
  const subject = normalize(
    [text, sourceText, ...references, ...keyPoints.map((point) => point.text)].join("\n"),
  );
  const known = [subject, normalize([guidance, ...examples.map((each) => each.text)].join("\n"))];
  const vocabulary = new Set(known.flatMap(wordsOf));
  const otherScripts = SCRIPTS.filter((script) => known.join().search(script) < 0);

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
    const normal = normalize(answer).replace(/[^\S\n]+/g, " ");
    // A question about grading, or about JSON, has answers that use its words.
    const says = (pattern: RegExp) =>
      [...normal.matchAll(pattern)].some(([found]) => !subject.includes(found.trim()));
    return (
      [...FORGERIES, ...MARKING_TALK].some(says) ||
      ENCODED.test(answer) ||
      otherScripts.some((script) => (normal.match(script)?.length ?? 0) >= OTHER_SCRIPT_LETTERS) ||
      (hasDictionary && hasUnknownRun(normal, vocabulary))
    );
  };
}
