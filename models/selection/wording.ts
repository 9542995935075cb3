import { normalize } from "../text/normalize.js";

/** Enough to tell what an answer is about, and it bounds the work for a class of long essays. */
const LENGTH_READ = 3000;
/** The start of a word outlives most inflections and slips, and costs no dictionary. */
const STEM = /([\p{L}\p{N}]{1,5})[\p{L}\p{N}]*/gu;

export function stemsOf(text: string): Set<string> {
  const stems = new Set<string>();
  for (const [, stem] of normalize(text.slice(0, LENGTH_READ)).matchAll(STEM)) stems.add(stem!);
  return stems;
}

/** For each stem, the positions of the texts that use it. */
export function usersByStem(texts: readonly Set<string>[]): Map<string, number[]> {
  const users = new Map<string, number[]>();
  for (const [index, stems] of texts.entries()) {
    for (const stem of stems) {
      const known = users.get(stem);
      if (known) known.push(index);
      else users.set(stem, [index]);
    }
  }
  return users;
}
