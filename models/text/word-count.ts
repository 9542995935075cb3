/**
 * Counts words as a word processor does: each run of characters between spaces that holds a letter
 * or a digit. It imports nothing, so that the page and the server always show the same count.
 */
export function countWords(text: string): number {
  return text.split(/\s+/).filter((run) => /[\p{L}\p{N}]/u.test(run)).length;
}
