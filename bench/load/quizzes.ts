/** The questions that the server is loaded with, all from the first prompt of ASAP-SAS. */
import type { Quiz } from "../../test/support/classroom.js";
import type { Prompt, Row } from "../datasets.js";

/** Model-written, since the set has none. It repeats no key point, whose readings it would share. */
const REFERENCE =
  "To repeat the experiment, I would need to know which four materials were tested and how big " +
  "each sample was. The procedure should also say how much vinegar goes into each container.";

export function quizOf({ question }: Prompt, rows: Row[]): Quiz {
  const examples = rows.map(({ text, score }) => ({ text, score }));
  return { question: question.text ?? "", maxScore: question.scale.max, examples };
}

/** The reader reads every answer against each key point and each sentence of the reference. */
export function quizWithKey(prompt: Prompt, rows: Row[]): Quiz {
  const keyPoints = prompt.keyElements?.map((text) => ({ text }));
  if (!keyPoints) throw new Error("The first prompt has no key_elements.");
  return { ...quizOf(prompt, rows), references: [REFERENCE], keyPoints };
}

/** Each differs from the others and from the quiz's examples, so no stored reading answers for it. */
export function newAnswers({ train, test }: Prompt, { examples }: Quiz): string[] {
  const texts = new Set([...train, ...test].map(({ text }) => text));
  for (const { text } of examples) texts.delete(text);
  const own = [...texts];
  // Where the marks leave too few, two answers make another.
  return [...own, ...own.map((text, at) => `${text} ${own.at(at - 1)}`)];
}
