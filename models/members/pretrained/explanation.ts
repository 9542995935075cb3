/** Moves credit from a pretrained network's tokens to the words that every member credits. */
import type { ExplainedEstimate } from "../../blend/estimator.js";
import type { Credit } from "../../compute/tensorflow/jobs.js";
import { sum } from "../../compute/tensorflow/row-mix.js";
import type { Range } from "../../prediction.js";
import { isWord, type Token } from "../../text/tokens.js";
import type { NetworkSettings } from "../networks/stored-network.js";

export function explanationOf(
  credit: Credit,
  owners: readonly (Range | null)[],
  words: readonly Token[],
  { lowest, highest }: NetworkSettings,
): ExplainedEstimate {
  const span = highest - lowest;
  const heirs = heirsOf(owners, words);
  const [earned, attended] = [credit.words, credit.attention].map((values) =>
    shareOut(values, heirs, words.length),
  ) as [number[], number[]];
  // Only a text with nothing visible has no word to credit.
  const unowed = words.length > 0 ? 0 : sum(credit.words);
  return {
    baseline: lowest + (credit.baseline + unowed) * span,
    spans: words.map(({ start, end }, at) => ({ start, end, contribution: earned[at]! * span })),
    features: [],
    attention: words.map(({ start, end }, at) => ({ start, end, weight: attended[at]! })),
  };
}

/** For each token, the words that it overlaps. Punctuation inherits only where it stands alone. */
function heirsOf(owners: readonly (Range | null)[], words: readonly Token[]): number[][] {
  let first = 0;
  return owners.map((owner) => {
    if (!owner) return [];
    while (first < words.length && words[first]!.end <= owner.start) first++;
    const overlapping: number[] = [];
    for (let at = first; at < words.length && words[at]!.start < owner.end; at++)
      overlapping.push(at);
    const proper = overlapping.filter((at) => isWord(words[at]!));
    return proper.length > 0 ? proper : overlapping;
  });
}

/** A token with no heirs, such as the one that opens a text, stands for all of it. */
function shareOut(values: readonly number[], heirs: readonly number[][], count: number): number[] {
  const shares = new Array<number>(count).fill(0);
  let common = 0;
  for (const [token, value] of values.entries()) {
    const own = heirs[token] ?? [];
    if (own.length === 0) common += value;
    for (const word of own) shares[word]! += value / own.length;
  }
  return shares.map((share) => share + common / count);
}
