/** Chooses the n-grams that best tell good answers from weak ones, as EASE's `get_vocab` does. */
import { tally } from "../../features/statistics.js";
import type { Bag } from "./profile.js";

const COMMONEST = 750;
const KEPT = 200;
/** Two tables that are equally likely may differ by this much in the log, from rounding. */
const ROUNDING = 1e-7;

/** Splits at the median mark, which counts as good unless none is lower. */
export function goodAmong(marks: readonly number[]): boolean[] {
  const sorted = marks.toSorted((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)]!;
  return marks.map((mark) => (median > sorted[0]! ? mark >= median : mark > median));
}

/** For each gram, how many of the texts hold it. */
export function holdersAmong(texts: readonly Uint32Array[]): Map<number, number> {
  return tally(eachOf(texts.map((grams) => new Set(grams))));
}

export function usefulGrams(bags: readonly Bag[], isGood: readonly boolean[]): number[] {
  const commonest = [...tally(eachOf(bags))]
    .sort(([, a], [, b]) => b - a)
    .slice(0, COMMONEST)
    .map(([gram]) => gram);
  const wanted = new Set(commonest);
  const common = bags.map((bag) => bag.filter((gram) => wanted.has(gram)));
  const good = common.filter((_, row) => isGood[row]);
  const [inAll, inGood] = [holdersAmong(common), holdersAmong(good)];
  const test = fisherTest(bags.length, good.length);
  return commonest
    .map((gram) => ({ gram, chance: test(inAll.get(gram)!, inGood.get(gram) ?? 0) }))
    .sort((a, b) => a.chance - b.chance)
    .slice(0, KEPT)
    .map(({ gram }) => gram);
}

/** Fisher's exact test, two-tailed: the chance of a split of a gram's holders as unlikely as this. */
export function fisherTest(all: number, good: number) {
  const logFactorials = [0];
  for (let n = 1; n <= all; n++) logFactorials.push(logFactorials[n - 1]! + Math.log(n));
  const logWays = (n: number, k: number) =>
    logFactorials[n]! - logFactorials[k]! - logFactorials[n - k]!;

  return (holders: number, goodHolders: number): number => {
    const logChance = (k: number) =>
      logWays(good, k) + logWays(all - good, holders - k) - logWays(all, holders);
    const seen = logChance(goodHolders);
    let chance = 0;
    for (let k = Math.max(0, holders + good - all); k <= Math.min(holders, good); k++) {
      if (logChance(k) <= seen + ROUNDING) chance += Math.exp(logChance(k));
    }
    return chance;
  };
}

function* eachOf(texts: readonly Iterable<number>[]): Generator<number> {
  for (const grams of texts) yield* grams;
}
