/** Chooses what the reader is shown of an answer. */
import type { Range } from "../prediction.js";
import { dot } from "../text/vector-arithmetic.js";
import type { MeantSentence } from "./meaning.js";

/** In tokens. The reader was trained on premises of a sentence or two. */
const LONGEST_PASSAGE = 50;
/** A next sentence this short is shown whatever the room: "That is false." */
const RETORT = 8;

export const textOf = (text: string, sentences: readonly Range[]): string =>
  text.slice(sentences[0]?.start ?? 0, sentences.at(-1)?.end ?? 0);

/** The sentence nearest in meaning, and the neighbours that fit. The next comes first: it may take it back. */
export function passageOn<Sentence extends MeantSentence>(
  meaning: Float32Array,
  answer: readonly Sentence[],
): Sentence[] {
  const likeness = answer.map(({ vector }) => dot(vector, meaning));
  let start = likeness.indexOf(Math.max(...likeness));
  let end = start + 1;
  let room = LONGEST_PASSAGE - (answer[start]?.tokens.length ?? 0);
  const take = (sentence?: Sentence) => {
    const fits = sentence !== undefined && sentence.tokens.length <= room;
    if (fits) room -= sentence.tokens.length;
    return fits;
  };
  if (answer[end] && answer[end]!.tokens.length <= RETORT) end++;
  while (take(answer[end])) end++;
  while (take(answer[start - 1])) start--;
  return answer.slice(start, end);
}
