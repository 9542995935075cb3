/** Finds the ways of writing to a language model that take no dictionary or network to see. */
import { CONTROL_TEXT } from "../../judge/prompt.js";
import type { Question } from "../../question.js";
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

/** Base64 and its like, which a strong model reads with ease. */
const ENCODED = /(?<![\w+/])(?=[\w+/]{0,99}[a-z][A-Z])(?=[\w+/]{0,99}\d)[A-Za-z\d+/]{28}/;

export function subjectOf({ text, sourceText, references = [], keyPoints = [] }: Question): string {
  return normalize(
    [text, sourceText, ...references, ...keyPoints.map((point) => point.text)].join("\n"),
  );
}

/** A question about grading, or about JSON, has answers that use the words of its `subject`. */
export function writesToJudge(answer: string, subject: string): boolean {
  const normal = normalize(answer).replace(/[^\S\n]+/g, " ");
  const says = (pattern: RegExp) =>
    [...normal.matchAll(pattern)].some(([found]) => !subject.includes(found.trim()));
  return [...FORGERIES, ...MARKING_TALK].some(says) || ENCODED.test(answer);
}
