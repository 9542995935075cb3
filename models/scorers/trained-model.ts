/** Turns a sum of scorers into predictions and explanations. */
import { sumWithin } from "../explain/attribution.js";
import {
  DEFAULT_CONFIDENCE_THRESHOLD,
  MARKS_BEFORE_TRUST,
  type Model,
  type ModelInfo,
  type ScoreOptions,
} from "../model.js";
import type { ExplainedPrediction, Prediction } from "../prediction.js";
import { nearestStep } from "../scale.js";
import { splitSentences } from "../text/sentences.js";
import type { Confidence } from "./calibration/confidence.js";
import { writeModelFile } from "./model-file.js";
import { withoutRepeats } from "./repeats.js";
import { checkLength } from "./train-options.js";
import type { WeightedSum } from "./weighted-sum.js";

export class TrainedModel implements Model {
  constructor(
    readonly info: ModelInfo,
    private readonly sum: WeightedSum,
    private readonly confidence: Confidence,
  ) {}

  async predict(texts: readonly string[], options: ScoreOptions = {}): Promise<Prediction[]> {
    texts.forEach((text, index) => checkLength(text, `Answer ${index + 1}`));
    const { threshold = DEFAULT_CONFIDENCE_THRESHOLD } = options;
    return (await this.sum.predict(texts.map(withoutRepeats))).map((rawScore) => {
      const score = nearestStep(this.info.question.scale, rawScore);
      const confidence = this.confidence.of(rawScore, score);
      const needsReview = this.info.markCount < MARKS_BEFORE_TRUST || confidence < threshold;
      return { score, rawScore, confidence, needsReview, flags: [], criteria: [] };
    });
  }

  async explain(texts: readonly string[], options?: ScoreOptions): Promise<ExplainedPrediction[]> {
    const predictions = await this.predict(texts, options);
    return (await this.sum.explain(texts.map(withoutRepeats))).map((attribution, index) => ({
      ...predictions[index]!,
      explanation: {
        ...attribution,
        sentences: sumWithin(splitSentences(texts[index]!), attribution.spans),
        keyPoints: [],
        criteria: [],
        notes: [],
        similarExamples: [],
        summary: `This answer scored ${predictions[index]!.score} out of ${this.info.question.scale.max}.`,
      },
    }));
  }

  save(): Uint8Array {
    return writeModelFile({
      info: this.info,
      offset: this.sum.offset,
      parts: this.sum.parts.map(({ weight, scorer }) => ({ weight, saved: scorer.save() })),
      trials: this.confidence.trials,
    });
  }
}
