/** A ridge fit is a weighted sum of parts, which is why its explanations add up. */
import { combineEstimates } from "../../blend/attribution.js";
import type { Estimator, ExplainedEstimate } from "../../blend/estimator.js";
import type { Line } from "../../blend/line.js";
import type { Batch } from "../../readings/batch.js";

export const PART_KINDS = [
  "prior",
  "wording",
  "meaning",
  "features",
  "concepts",
  "impression",
] as const;

export interface Part {
  /** Says how the estimator is made from the settings. */
  kind: (typeof PART_KINDS)[number];
  settings: unknown;
  estimator: Estimator;
  weight: number;
}

export class WeightedSum implements Estimator {
  constructor(
    readonly offset: number,
    readonly parts: readonly Part[] = [],
  ) {}

  static single(kind: Part["kind"], settings: unknown, estimator: Estimator): WeightedSum {
    return new WeightedSum(0, [{ kind, settings, estimator, weight: 1 }]);
  }

  /** A part that several of the sums hold is run once. */
  static of(terms: readonly (readonly [weight: number, WeightedSum])[]): WeightedSum {
    let offset = 0;
    const parts = new Map<Estimator, Part>();
    for (const [weight, sum] of terms) {
      offset += weight * sum.offset;
      for (const part of sum.parts) {
        const earlier = parts.get(part.estimator)?.weight ?? 0;
        parts.set(part.estimator, { ...part, weight: earlier + weight * part.weight });
      }
    }
    return new WeightedSum(
      offset,
      [...parts.values()].filter(({ weight }) => weight !== 0),
    );
  }

  /** This sum, put through a line. */
  through({ slope, offset }: Line): WeightedSum {
    return WeightedSum.of([
      [slope, this],
      [1, new WeightedSum(offset)],
    ]);
  }

  async predict(batch: Batch): Promise<number[]> {
    const sums = batch.texts.map(() => this.offset);
    for (const { weight, estimator } of this.parts) {
      const values = await estimator.predict(batch);
      for (const [index, value] of values.entries()) sums[index]! += weight * value;
    }
    return sums;
  }

  async explain(batch: Batch): Promise<ExplainedEstimate[]> {
    const byPart: ExplainedEstimate[][] = [];
    for (const { estimator } of this.parts) byPart.push(await estimator.explain(batch));
    return batch.texts.map((_, index) => {
      const terms = this.parts.map(({ weight }, part) => [weight, byPart[part]![index]!] as const);
      return combineEstimates(this.offset, terms);
    });
  }
}
