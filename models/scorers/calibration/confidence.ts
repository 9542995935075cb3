/** The chance that the instructor agrees with a score, from answers that the model had not seen. */
import { mean, variance } from "../../evaluation/moments.js";
import type { Scale } from "../../question.js";
import { agrees } from "../../scale.js";

/** An estimate for an answer that was not trained on, beside the person's mark. */
export interface Trial {
  rawScore: number;
  human: number;
}

/** How many answers' worth of trust the bell curve gets before the nearby trials outweigh it. */
const PRIOR_TRIALS = 4;
const BANDWIDTH = 0.5;
/** With no trials, errors are taken to be this share of the scale. */
const UNVALIDATED_ERROR = 0.3;

const bellCurveBelow = (z: number) => 1 / (1 + Math.exp(-1.702 * z));

export class Confidence {
  private readonly error: number;
  private readonly bandwidth: number;

  constructor(
    private readonly scale: Scale,
    readonly trials: readonly Trial[],
  ) {
    const range = scale.max - scale.min;
    const squares = trials.map(({ rawScore, human }) => (this.within(rawScore) - human) ** 2);
    this.error = Math.sqrt(mean([...squares, (UNVALIDATED_ERROR * range) ** 2]));
    const spread = trials.length > 0 ? Math.sqrt(variance(trials.map((t) => t.rawScore))) : 0;
    this.bandwidth = BANDWIDTH * Math.max(spread, range / 20) * (trials.length + 1) ** -0.2;
  }

  /** `except` is the answer's own trial, which must not vouch for it. */
  of(rawScore: number, score: number, except?: Trial): number {
    let weights = PRIOR_TRIALS;
    let agreed = PRIOR_TRIALS * this.bellCurveChance(rawScore, score);
    for (const trial of this.trials) {
      const distance = Math.abs(trial.rawScore - rawScore) / this.bandwidth;
      if (distance > 3 || trial === except) continue;
      const weight = Math.exp(-(distance ** 2) / 2);
      weights += weight;
      if (agrees(this.scale, trial.human, score)) agreed += weight;
    }
    return agreed / weights;
  }

  private bellCurveChance(rawScore: number, score: number): number {
    const { min, max, step } = this.scale;
    const reach = (Math.floor((max - min) / 10 / step + 1e-9) + 0.5) * step;
    const below = (edge: number) => bellCurveBelow((edge - this.within(rawScore)) / this.error);
    return (
      (score + reach > max ? 1 : below(score + reach)) -
      (score - reach < min ? 0 : below(score - reach))
    );
  }

  private within(rawScore: number): number {
    return Math.min(this.scale.max, Math.max(this.scale.min, rawScore));
  }
}
