/** A model writes its likeliest mark. The probabilities of that mark's tokens give the one it expects. */
import type { Scale } from "../question.js";
import { stepsOf } from "../scale.js";
import type { WrittenToken } from "./connection.js";

const SCORE_FIELD = /"score"\s*:\s*"?(-?\d+(?:\.\d+)?)/g;

/** `written` itself, unless the tokens show how it was written. */
export function expectedMark(
  written: number,
  tokens: readonly WrittenToken[],
  scale: Scale,
): number {
  const whole = tokens.map(({ text }) => text).join("");
  // A model that thinks aloud may write the field more than once.
  const field = [...whole.matchAll(SCORE_FIELD)].findLast((each) => Number(each[1]) === written);
  if (!field) return written;
  const end = field.index + field[0].length;
  const start = end - field[1]!.length;

  let [sum, total, onPath, offset] = [0, 0, 1, 0];
  for (const { text, candidates } of tokens) {
    const from = offset;
    offset += text.length;
    // The token after the last digit counts too, as it might have been another digit.
    if (offset <= start || from > end || candidates.length === 0) continue;
    for (const other of candidates) {
      if (other.text === text) continue;
      const begun = whole.slice(start, from) + other.text.replace(/^[\s":]+(?=[\d-])/, "");
      const mark = markBegunBy(begun, written, scale);
      if (mark === undefined) continue;
      sum += onPath * other.probability * mark;
      total += onPath * other.probability;
    }
    onPath *= candidates.find((each) => each.text === text)?.probability ?? 1;
  }
  return total > 0 ? (sum + onPath * written) / (total + onPath) : written;
}

/** Beside a 9, a "1" is more likely the start of 10 than a mark of 1. */
function markBegunBy(begun: string, written: number, scale: Scale): number | undefined {
  const [digits] = /^-?\d+\.?\d*/.exec(begun) ?? [];
  if (digits === undefined) return undefined;
  const longer =
    digits === begun ? stepsOf(scale).filter((step) => String(step).startsWith(digits)) : [];
  const marks = longer.length > 0 ? longer : [Number(digits)];
  return marks
    .filter((mark) => mark >= scale.min && mark <= scale.max)
    .sort((a, b) => Math.abs(a - written) - Math.abs(b - written))[0];
}
