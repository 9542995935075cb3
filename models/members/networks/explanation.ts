import type { ExplainedEstimate } from "../../blend/estimator.js";
import type { Credit } from "../../compute/tensorflow/jobs.js";
import type { FeatureSet } from "../../features/feature-set.js";
import type { FeatureContribution } from "../../prediction.js";
import type { NetworkSettings } from "./stored-network.js";
import type { TextReader } from "./text-reader.js";

/** Puts a network's credit into the scale's units, and onto the words and features that earned it. */
export function explanationOf(
  text: string,
  credit: Credit,
  { architecture, lowest, highest }: NetworkSettings,
  { language, features }: TextReader,
): ExplainedEstimate {
  const span = highest - lowest;
  const sentences = language.splitSentences(text);
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  const attended = architecture.unit === "word" ? tokens : sentences;
  return {
    baseline: lowest + credit.baseline * span,
    spans: tokens.map(({ start, end }, index) => ({
      start,
      end,
      contribution: credit.words[index]! * span,
    })),
    features: features ? featureContributions(text, credit, features, span) : [],
    attention: attended
      .slice(0, credit.attention.length)
      .map(({ start, end }, index) => ({ start, end, weight: credit.attention[index]! })),
  };
}

/** A feature that is measured both on the text and on its sentences is listed once. */
function featureContributions(
  text: string,
  credit: Credit,
  features: FeatureSet,
  span: number,
): FeatureContribution[] {
  const byName = new Map<string, FeatureContribution>();
  const add = (name: string, value: number, share: number) => {
    const feature = byName.get(name) ?? { name, value, contribution: 0 };
    feature.contribution += share * span;
    byName.set(name, feature);
  };
  const values = features.ofText(text);
  features.textNames.forEach((name, column) =>
    add(name, values[column]!, credit.textFeatures[column]!),
  );
  const rows = features.ofSentences(text);
  features.sentenceNames.forEach((name, column) => {
    const mean = rows.reduce((total, row) => total + row[column]! / rows.length, 0);
    add(name, mean, credit.sentenceFeatures[column]!);
  });
  return [...byName.values()];
}
