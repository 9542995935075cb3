import { mean } from "./moments.js";
import { measured, type Statistic, undefinedBecause } from "./statistic.js";

const BINS = 10;

export interface ConfidenceOutcome {
  confidence: number;
  agreed: boolean;
}

export interface CalibrationBin {
  count: number;
  confidence: number;
  agreement: number;
}

/** Mean confidence beside the real rate of agreement, for each tenth of confidence that is in use. */
export function calibrationBins(outcomes: readonly ConfidenceOutcome[]): CalibrationBin[] {
  const bins = Array.from({ length: BINS }, (): ConfidenceOutcome[] => []);
  for (const outcome of outcomes) {
    bins[Math.min(BINS - 1, Math.floor(outcome.confidence * BINS))]!.push(outcome);
  }
  return bins
    .filter((bin) => bin.length > 0)
    .map((bin) => ({
      count: bin.length,
      confidence: mean(bin.map(({ confidence }) => confidence)),
      agreement: mean(bin.map(({ agreed }) => Number(agreed))),
    }));
}

/** The expected calibration error: each bin's gap, weighted by its share of the answers. */
export function calibrationError(outcomes: readonly ConfidenceOutcome[]): Statistic {
  if (outcomes.length === 0) return undefinedBecause("No score comes with a confidence.");
  const total = calibrationBins(outcomes).reduce(
    (sum, { count, confidence, agreement }) => sum + count * Math.abs(confidence - agreement),
    0,
  );
  return measured(total / outcomes.length);
}
