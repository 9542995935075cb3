/** A fitted EASE: a line over its measures and its useful n-grams, and its part of the model file. */
import { z } from "zod";
import { fromEachText } from "../../blend/estimator.js";
import { ratio, tally } from "../../features/statistics.js";
import type { Attribution } from "../../prediction.js";
import { floats, integers } from "../../schemas.js";
import { dot } from "../../text/vector-arithmetic.js";
import { GramIndex } from "../../wording/gram-index.js";
import type { FittedMember, Setting } from "../member.js";
import { MEASURE_NAMES, openProfiler, type Profile } from "./profile.js";

/** In standard deviations. An answer unlike any marked one earns no more for it. */
const FARTHEST = 3;
/** All weights share one penalty, and a measure says more than any one n-gram. */
const MEASURE_SIZE = 3;

const finite = floats.refine((values) => values.every(Number.isFinite));
const perMeasure = finite.refine(({ length }) => length === MEASURE_NAMES.length);

const savedSchema = z
  .object({
    usualTagGrams: integers,
    means: perMeasure,
    deviations: perMeasure,
    grams: integers,
    /** Those of the measures, and then those of the grams. */
    weights: finite,
    offset: z.number(),
  })
  .refine(({ grams, weights }) => weights.length === MEASURE_NAMES.length + grams.length);
export type SavedEase = z.infer<typeof savedSchema>;

export function measuresOf(profile: Profile, isUsual: (tagGram: number) => boolean): number[] {
  const { measures, tagGrams } = profile;
  const unusual = tagGrams.filter((gram) => !isUsual(gram)).length;
  return [...measures, Math.log1p(unusual), ratio(unusual, tagGrams.length)];
}

/** What the line weighs: the scaled measures, and then ln(1 + n) of each gram. */
export function rowOf(
  measures: number[],
  { bags }: Profile,
  { means, deviations }: Pick<SavedEase, "means" | "deviations">,
  index: GramIndex,
): Float32Array {
  const row = new Float32Array(measures.length + index.grams.length);
  for (const [at, value] of measures.entries()) {
    const distance = deviations[at]! < 1e-6 ? 0 : (value - means[at]!) / deviations[at]!;
    row[at] = MEASURE_SIZE * Math.max(-FARTHEST, Math.min(FARTHEST, distance));
  }
  for (const bag of bags) {
    for (const [gram, count] of tally(bag.filter((each) => index.find(each) >= 0))) {
      row[measures.length + index.find(gram)] = Math.log1p(count);
    }
  }
  return row;
}

export function lineOf(saved: SavedEase) {
  const { weights, offset } = saved;
  const [usual, index] = [new GramIndex(saved.usualTagGrams), new GramIndex(saved.grams)];
  const read = (profile: Profile) => {
    const measures = measuresOf(profile, (gram) => usual.find(gram) >= 0);
    return { measures, row: rowOf(measures, profile, saved, index) };
  };
  return {
    predict: (profile: Profile) => offset + dot(weights, read(profile).row),
    explain(profile: Profile): Attribution {
      const { measures, row } = read(profile);
      const credit = (column: number) => weights[column]! * row[column]!;
      const spans = profile.words.map((range) => ({ ...range, contribution: 0 }));
      for (const bag of profile.bags) {
        const counts = tally(bag);
        for (const [place, gram] of bag.entries()) {
          if (index.find(gram) < 0) continue;
          const half = credit(measures.length + index.find(gram)) / counts.get(gram)! / 2;
          spans[Math.floor(place / 2)]!.contribution += half;
          spans[Math.ceil(place / 2)]!.contribution += half;
        }
      }
      const features = MEASURE_NAMES.map((name, at) => ({
        name,
        value: measures[at]!,
        contribution: credit(at),
      }));
      return { baseline: offset, spans, features };
    },
  };
}

export function fittedEase(saved: SavedEase, profileOf: (text: string) => Profile): FittedMember {
  const line = lineOf(saved);
  return {
    ...fromEachText({
      predict: (text) => line.predict(profileOf(text)),
      explain: (text) => line.explain(profileOf(text)),
    }),
    save: () => saved,
  };
}

export async function loadEase(saved: unknown, setting: Setting): Promise<FittedMember> {
  return fittedEase(savedSchema.parse(saved), await openProfiler(setting));
}
