/** Fits EASE to all the marks, and again without each fold of them for its held-out estimates. */
import { pause } from "../../cancellation.js";
import { ModelError } from "../../errors.js";
import { mean, standardDeviation } from "../../features/statistics.js";
import { Random } from "../../random.js";
import { GramIndex } from "../../wording/gram-index.js";
import type { Fit, FitContext } from "../member.js";
import { bayesianRidge } from "./bayesian-ridge.js";
import { fittedEase, lineOf, measuresOf, rowOf, type SavedEase } from "./fitted-ease.js";
import { MEASURE_NAMES, openProfiler, type Profile } from "./profile.js";
import { goodAmong, holdersAmong, usefulGrams } from "./useful-grams.js";

const FOLDS = 5;
/** EASE takes usual grammar from a corpus of prose. Here it is what this many good answers hold. */
const HOLDERS_OF_USUAL_GRAMMAR = 2;
const READING_SHARE = 0.6;
const TEXTS_PER_STEP = 16;

interface Marked {
  profile: Profile;
  score: number;
}

export async function fitEase(context: FitContext): Promise<Fit> {
  const { examples, seed, signal, onProgress } = context;
  if (examples.length === 0) {
    throw new ModelError("INVALID_EXAMPLES", "EASE needs marked answers to learn from.");
  }
  const profileOf = await openProfiler(context);
  const marked: Marked[] = [];
  for (const { text, score } of examples) {
    if (marked.length % TEXTS_PER_STEP === 0) {
      const fraction = (READING_SHARE * marked.length) / examples.length;
      onProgress({ stage: "Reading the answers", fraction });
      await pause(signal);
    }
    marked.push({ profile: profileOf(text), score });
  }

  // The marks choose the n-grams, so each fold chooses its own.
  const order = new Random(seed).shuffled([...marked.keys()]);
  const folds = marked.length > 1 ? Math.min(FOLDS, marked.length) : 0;
  const heldOut = new Map<number, number>();
  for (let fold = 0; fold < folds; fold++) {
    const fraction = READING_SHARE + ((1 - READING_SHARE) * fold) / (folds + 1);
    onProgress({ stage: "Learning from the marks", fraction });
    const left = new Set(order.filter((_, at) => at % folds === fold));
    const line = lineOf(learn(marked.filter((_, row) => !left.has(row))));
    for (const row of left) heldOut.set(row, line.predict(marked[row]!.profile));
    await pause(signal);
  }
  return { fitted: fittedEase(learn(marked), profileOf), heldOut };
}

function learn(marked: readonly Marked[]): SavedEase {
  const profiles = marked.map(({ profile }) => profile);
  const marks = marked.map(({ score }) => score);
  const isGood = goodAmong(marks);
  const holders = holdersAmong(
    profiles.filter((_, row) => isGood[row]).map(({ tagGrams }) => tagGrams),
  );
  // A good answer must not vouch for its own grammar, as a new one could not.
  const isUsual = (gram: number, own: number) =>
    (holders.get(gram) ?? 0) - own >= HOLDERS_OF_USUAL_GRAMMAR;
  const measures = profiles.map((profile, row) =>
    measuresOf(profile, (gram) => isUsual(gram, Number(isGood[row]))),
  );
  const columns = MEASURE_NAMES.map((_, column) => measures.map((row) => row[column]!));
  const scaling = {
    means: Float32Array.from(columns, mean),
    deviations: Float32Array.from(columns, standardDeviation),
  };
  const index = new GramIndex(
    ([0, 1] as const).flatMap((kind) =>
      usefulGrams(
        profiles.map(({ bags }) => bags[kind]),
        isGood,
      ),
    ),
  );
  const rows = profiles.map((profile, row) => rowOf(measures[row]!, profile, scaling, index));
  return {
    ...scaling,
    ...bayesianRidge(rows, marks),
    grams: Uint32Array.from(index.grams),
    usualTagGrams: Uint32Array.from(holders.keys()).filter((gram) => isUsual(gram, 0)),
  };
}
