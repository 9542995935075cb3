/** The general quality of an essay's writing, as a share of full marks. */
import {
  essayPriorSchema,
  openEssayPrior,
  type EssayPriorWeights,
} from "../../features/essay-prior.js";
import type { Question } from "../../question.js";
import type { FittedScorer, SavedScorer } from "../scorer.js";
import { fromEach } from "../simple-scorer.js";

export async function essayQuality(
  question: Question,
  weights: EssayPriorWeights,
): Promise<FittedScorer> {
  const judge = await openEssayPrior(question, weights);
  return fromEach({
    predict: (text) => judge(text).quality,
    explain(text) {
      const { baseline, features } = judge(text);
      return { baseline, spans: [], features };
    },
    save: () => ({ settings: weights, weights: {} }),
  });
}

export function loadEssayQuality(
  { settings }: SavedScorer,
  question: Question,
): Promise<FittedScorer> {
  return essayQuality(question, essayPriorSchema.parse(settings));
}
