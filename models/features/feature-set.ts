import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { FeatureContribution } from "../prediction.js";
import type { Family } from "./family.js";
import { passageOf, type Passage, type ReadToken } from "./passage.js";
import type { CategoryDictionary } from "./psychological-categories.js";

/** Named measures of a text. The values are finite, not standardised, and must not be changed. */
export interface FeatureSet {
  /** Differs between sets whose values a model could not take for each other. */
  readonly checksum: string;
  readonly textNames: readonly string[];
  readonly sentenceNames: readonly string[];
  ofText(text: string): Float32Array;
  /** One row for each sentence that `splitSentences` gives. */
  ofSentences(text: string): Float32Array[];
}

interface Measured {
  whole: Float32Array;
  sentences: Float32Array[];
}

/** Holds about 4,000 essays of 400 words. */
const CACHE_BYTES = 64 * 2 ** 20;
const BYTES_PER_ARRAY = 200;

const opened = new Map<string, FeatureSet>();

/** Sets with the same features are one object, and so share what they have measured. */
export function featureSet<T extends ReadToken>(
  families: Family<T>[],
  read: (text: string) => T[][],
  categories?: CategoryDictionary,
  /** Tells apart sets that differ only in how they read. */
  variant?: string,
): FeatureSet {
  const names = families.flatMap((family) => family.names);
  const identity = JSON.stringify([
    names,
    ...(categories?.entries ?? []),
    ...(variant ? [variant] : []),
  ]);
  const checksum = createHash("sha256").update(identity).digest("hex");
  const earlier = opened.get(checksum);
  if (earlier) return earlier;

  const measure = (passage: Passage<T>) =>
    new Float32Array(families.flatMap((family) => family.measure(passage)));
  const cache = new LRUCache<string, Measured>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ whole, sentences }, text) =>
      2 * text.length + (sentences.length + 1) * (whole.byteLength + BYTES_PER_ARRAY),
    memoMethod(text) {
      const sentences = read(text);
      return {
        whole: measure(passageOf(sentences)),
        sentences: sentences.map((tokens, index) =>
          measure(passageOf([tokens], sentences[index - 1])),
        ),
      };
    },
  });
  const features = {
    checksum,
    textNames: names,
    sentenceNames: names,
    ofText: (text: string) => cache.memo(text).whole,
    ofSentences: (text: string) => cache.memo(text).sentences,
  };
  opened.set(checksum, features);
  return features;
}

export function nameFeatures(
  text: string,
  features: FeatureSet,
  contributions: ArrayLike<number>,
): FeatureContribution[] {
  const values = features.ofText(text);
  return features.textNames.map((name, i) => ({
    name,
    value: values[i]!,
    contribution: contributions[i]!,
  }));
}
