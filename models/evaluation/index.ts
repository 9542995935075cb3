export { wilsonInterval } from "./agreement.js";
export { type CalibrationBin, calibrationError } from "./calibration.js";
export type { ConfusionMatrix } from "./confusion.js";
export { pearson, spearman } from "./correlation.js";
export { rootMeanSquaredError } from "./differences.js";
export {
  evaluate,
  type Evaluation,
  type EvaluationRow,
  type GroupEvaluation,
  type HumanAgreement,
} from "./evaluate.js";
export { quadraticWeightedKappa } from "./kappa.js";
export type { Interval, Statistic } from "./statistic.js";
