/** A network trains on most of the marks, and keeps the rest to choose its epoch and to judge it. */
import { Random } from "../../random.js";
import type { FitContext, MarkedAnswer } from "../member.js";

const FOLDS = 6;
const FEWEST_HELD_OUT = 8;

/** Runs differ in their seed and their fold. None is held out if the caller's development rows are enough. */
export function splitForRun({ examples, dev, seed, run }: FitContext) {
  const shuffled = new Random(seed).shuffled([...examples.keys()]);
  const share = shuffled.filter((_, at) => at % FOLDS === run);
  const fold = share.length >= FEWEST_HELD_OUT && dev.length < share.length / 2 ? share : [];
  const unseen = fold.map((row) => examples[row]!);
  const isUnseen = new Set(fold);
  return {
    train: examples.filter((_, row) => !isUnseen.has(row)),
    dev: [...unseen, ...dev],
    seed: seed + run,
    heldOutBy: async (predict: (rows: MarkedAnswer[]) => Promise<number[]>) => {
      const estimates = await predict(unseen);
      return new Map(fold.map((row, index) => [row, estimates[index]!]));
    },
  };
}
