/** The chance that the instructor agrees with a score, from answers that the model had not seen. */
import { variance } from "../evaluation/moments.js";
import type { Scale } from "../question.js";
import { agrees } from "../scale.js";
import { withCaution } from "./caution.js";
import {
  type CurvePrior,
  fitMarkCurve,
  type MarkCurve,
  type HeldOutEstimate,
} from "./mark-curve.js";

/** How many answers' worth of trust the curve gets before the nearby estimates outweigh it. */
const CURVE_WEIGHT = 20;
const BANDWIDTH = 0.5;

export class Confidence {
  private readonly curve: MarkCurve;
  /** How far from a score the marks that agree with it extend. */
  private readonly reach: number;
  private readonly bandwidth: number;

  constructor(
    private readonly scale: Scale,
    readonly heldOut: readonly HeldOutEstimate[],
    private readonly caution: number,
    prior?: CurvePrior,
  ) {
    const range = scale.max - scale.min;
    this.curve = fitMarkCurve(scale, heldOut, prior);
    this.reach = (Math.floor(range / 10 / scale.step + 1e-9) + 0.5) * scale.step;
    const spread =
      heldOut.length > 0 ? Math.sqrt(variance(heldOut.map(({ rawScore }) => rawScore))) : 0;
    this.bandwidth = BANDWIDTH * Math.max(spread, range / 20) * (heldOut.length + 1) ** -0.2;
  }

  /** `except` is the answer's own estimate, which must not count among its neighbours. */
  of(rawScore: number, score: number, except?: HeldOutEstimate): number {
    let weights = CURVE_WEIGHT;
    let agreed = CURVE_WEIGHT * this.curve(rawScore, score, this.reach);
    for (const other of this.heldOut) {
      const distance = Math.abs(other.rawScore - rawScore) / this.bandwidth;
      if (distance > 3 || other === except) continue;
      const weight = Math.exp(-(distance ** 2) / 2);
      weights += weight;
      if (agrees(this.scale, other.human, score)) agreed += weight;
    }
    return withCaution(agreed / weights, this.caution);
  }
}
