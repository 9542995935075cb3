/** Enough to tell what an answer is about, and it bounds the work for a class of long essays. */
const LENGTH_READ = 2000;
/** The start of a word outlives most inflections and slips, and costs no dictionary. */
const STEM_LENGTH = 5;

export function stemsOf(text: string): Set<string> {
  const words =
    text
      .slice(0, LENGTH_READ)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.map((word) => word.slice(0, STEM_LENGTH)));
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
