/**
 * An example goes to the judge with every classmate's answer, among its instructions. So it must not
 * speak to the judge, or tell of a writer at risk.
 */
import { chooseExamples, type ShownExample } from "../../judge/briefing.js";
import { DEFAULT_LANGUAGE } from "../../language/index.js";
import type { TrainOptions } from "../../model.js";
import type { Example, ScaledQuestion } from "../../question.js";
import { hasHiddenCharacters } from "../../text/normalize.js";
import { subjectOf, writesToJudge } from "./forgeries.js";

/** It needs no network, so a server and its scoring processes always choose alike. */
export function examplesToShow(
  question: ScaledQuestion,
  marked: readonly Example[],
  { keptFromJudge }: Pick<TrainOptions, "keptFromJudge"> = {},
): ShownExample[] {
  const kept = new Set<string | undefined>(keptFromJudge);
  const subject = subjectOf(question);
  return chooseExamples(
    question.scale,
    marked,
    ({ id, text }) =>
      !(kept.has(id) || writesToJudge(text, subject) || hasHiddenCharacters(text) || hasSign(text)),
  );
}

/** An answer in any language may hold these words. */
function hasSign(text: string): boolean {
  const { signs, tokenize } = DEFAULT_LANGUAGE;
  const words = tokenize(text)
    .map(({ normal }) => normal)
    .join(" ");
  return [signs?.CONCERN, signs?.ADDRESSES_MARKER].some((sign) => sign?.test(words));
}
