import { countWords } from "../../../models/text/word-count.js";
import type { AskedQuestionFragment } from "../generated/graphql.js";
import { countOf, formatNumber } from "../text/format.js";

export function WordCounter({ text, question }: { text: string; question: AskedQuestionFragment }) {
  const { minWords, maxWords } = question;
  const words = countWords(text);
  const over = words - (maxWords ?? Infinity);
  const parts = [
    countOf(words, "word"),
    minWords !== null && `at least ${formatNumber(minWords)}`,
    maxWords !== null && `at most ${formatNumber(maxWords)}`,
  ];
  return (
    <span>
      {parts.filter(Boolean).join(" · ")}
      {over > 0 && <span className="field-error"> · {formatNumber(over)} too many</span>}
    </span>
  );
}
