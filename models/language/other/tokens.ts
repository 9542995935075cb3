/** Words and sentences as `Intl.Segmenter` finds them. */
import { normalize } from "../../text/normalize.js";
import type { Sentence, Token } from "../../text/tokens.js";

/** Node's segmenter takes quadratic time, so it gets short pieces, cut at a pause where one is near. */
const PIECE = /[^]{1,600}(?:[.!?。؟।]\s|\n|$)|[^]{1,600}(?:\s|\p{P})|[^]{1,600}/gu;
const MOST_TOKENS_IN_SENTENCE = 100;

function* segments(text: string, segmenter: Intl.Segmenter) {
  for (const { 0: piece, index: offset } of text.matchAll(PIECE)) {
    for (const { segment, index } of segmenter.segment(piece)) {
      yield { segment, start: offset + index, end: offset + index + segment.length };
    }
  }
}

function kindOf(written: string): Token["kind"] {
  if (/\p{L}/u.test(written)) return "word";
  if (/\p{N}/u.test(written)) return "number";
  return /^\p{P}+$/u.test(written) ? "punctuation" : "symbol";
}

export function segmenting(tag: string) {
  const words = new Intl.Segmenter(tag, { granularity: "word" });
  const sentences = new Intl.Segmenter(tag, { granularity: "sentence" });

  function tokenize(text: string): Token[] {
    const tokens: Token[] = [];
    for (const { segment, start, end } of segments(text, words)) {
      const normal = normalize(segment).replace(/[\s\p{Cc}]/gu, "");
      if (normal !== "") tokens.push({ start, end, kind: kindOf(segment), normal });
    }
    return tokens;
  }

  function splitSentences(text: string): Sentence[] {
    const ends = Array.from(segments(text, sentences), ({ end }) => end);
    const groups: Token[][] = [];
    let current = 0;
    for (const token of tokenize(text)) {
      const earlier = current;
      while (token.start >= ends[current]!) current++;
      const room = MOST_TOKENS_IN_SENTENCE - (groups.at(-1)?.length ?? Infinity);
      if (current > earlier || room <= 0) groups.push([]);
      groups.at(-1)!.push(token);
    }
    return groups.map((tokens) => ({ start: tokens[0]!.start, end: tokens.at(-1)!.end, tokens }));
  }

  return { tokenize, splitSentences };
}
