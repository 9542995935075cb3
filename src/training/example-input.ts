import { checkedMark, type GivenMark } from "../grading/mark-input.js";
import type { QuestionVersion } from "../runtime/db/generated/client.js";
import { checkStorable } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";

export interface GivenExample extends GivenMark {
  /** The caller's own. */
  id?: string | null;
  text: string;
  /** An id of its author that the LMS, or the caller, also uses. */
  student?: string | null;
}

export function checkedExample(version: QuestionVersion, example: GivenExample, which: string) {
  const { text } = example;
  checkLimit("textLength", text.length, `characters in ${which}`);
  checkStorable(text, `The text of ${which}`);
  return { text, ...checkedMark(version, example, which) };
}
