import { stemsOf, usersByStem } from "./wording.js";

export interface RankedComment {
  comment: string;
  /** From 0 to 1: how like this answer the nearest answer with that comment is. */
  likeness: number;
}

/** Each distinct earlier comment, those on the most similar answers first. */
export function rankComments(
  text: string,
  earlier: readonly { text: string; comment: string }[],
): RankedComment[] {
  const own = stemsOf(text);
  const others = earlier.map((answer) => stemsOf(answer.text));
  const users = usersByStem([own, ...others]);
  // Words that most answers use say little about what this one got right or wrong.
  const weight = (stems: Iterable<string>) =>
    [...stems].reduce(
      (sum, stem) => sum + Math.log(1 + (others.length + 1) / users.get(stem)!.length) ** 2,
      0,
    );
  const ownWeight = weight(own);

  const best = new Map<string, number>();
  for (const [index, stems] of others.entries()) {
    const comment = earlier[index]!.comment.trim();
    const shared = weight([...own].filter((stem) => stems.has(stem)));
    const cosine = shared === 0 ? 0 : shared / Math.sqrt(ownWeight * weight(stems));
    const likeness = own.size + stems.size === 0 ? 1 : Math.min(1, cosine);
    if (comment !== "") best.set(comment, Math.max(best.get(comment) ?? 0, likeness));
  }
  return [...best]
    .map(([comment, likeness]) => ({ comment, likeness }))
    .sort((a, b) => b.likeness - a.likeness);
}
