import type { Scale } from "../question.js";
import { agrees } from "../scale.js";
import { agreementWithin, shareOf, wilsonInterval } from "./agreement.js";
import { type CalibrationBin, calibrationBins, calibrationError } from "./calibration.js";
import { type ConfusionMatrix, confusionMatrix } from "./confusion.js";
import { pearson, spearman } from "./correlation.js";
import { rootMeanSquaredError, standardisedMeanDifference } from "./differences.js";
import { kappaInterval, quadraticWeightedKappa } from "./kappa.js";
import { mean } from "./moments.js";
import { type Interval, measured, type Statistic } from "./statistic.js";

/** One answer, as a person and the model scored it. */
export interface EvaluationRow {
  human: number;
  score: number;
  confidence?: number;
  needsReview?: boolean;
  secondHuman?: number;
  group?: string;
}

export interface HumanAgreement {
  /** The answers that two people marked. */
  count: number;
  qwk: Statistic;
  exactAgreement: Statistic;
  adjacentAgreement: Statistic;
  /** The people's kappa less the model's, on those answers. Below zero, the model agrees more. */
  shortfall: Statistic;
}

export interface GroupEvaluation {
  name: string;
  count: number;
  qwk: Statistic;
  /** The model's mean score less the mean mark, in the scale's units. */
  meanDifference: number;
  standardisedMeanDifference: Statistic;
}

export interface Evaluation {
  count: number;
  qwk: Statistic;
  qwkInterval: Interval | null;
  exactAgreement: Statistic;
  adjacentAgreement: Statistic;
  /** The share scored the same or within a tenth of the scale: what `confidence` predicts. */
  agreement: Statistic;
  agreementInterval: Interval;
  pearson: Statistic;
  spearman: Statistic;
  rmse: Statistic;
  standardisedMeanDifference: Statistic;
  calibrationError: Statistic;
  calibration: CalibrationBin[];
  confusion: ConfusionMatrix;
  /** The answers that would be released unread. Null when no row says whether it needs review. */
  withoutReview: { share: number; exactAgreement: Statistic } | null;
  humanAgreement: HumanAgreement | null;
  groups: GroupEvaluation[];
}

/** Measures a model's scores against people's marks. */
export function evaluate(rows: readonly EvaluationRow[], scale: Scale): Evaluation {
  const [marks, scores] = marksAndScores(rows);
  const agreed = rows.map(({ human, score }) => agrees(scale, human, score));
  const outcomes = rows.flatMap(({ confidence }, index) =>
    confidence === undefined ? [] : [{ confidence, agreed: agreed[index]! }],
  );
  return {
    count: rows.length,
    qwk: quadraticWeightedKappa(marks, scores),
    qwkInterval: kappaInterval(marks, scores),
    exactAgreement: agreementWithin(0, marks, scores, scale),
    adjacentAgreement: agreementWithin(1, marks, scores, scale),
    agreement: shareOf(agreed),
    agreementInterval: wilsonInterval(agreed.filter(Boolean).length, rows.length),
    pearson: pearson(marks, scores),
    spearman: spearman(marks, scores),
    rmse: rootMeanSquaredError(marks, scores),
    standardisedMeanDifference: standardisedMeanDifference(marks, scores),
    calibrationError: calibrationError(outcomes),
    calibration: calibrationBins(outcomes),
    confusion: confusionMatrix(marks, scores, scale),
    withoutReview: withoutReview(rows, scale),
    humanAgreement: humanAgreement(rows, scale),
    groups: groups(rows),
  };
}

function marksAndScores(rows: readonly EvaluationRow[]): [number[], number[]] {
  return [rows.map(({ human }) => human), rows.map(({ score }) => score)];
}

function withoutReview(rows: readonly EvaluationRow[], scale: Scale): Evaluation["withoutReview"] {
  if (rows.every(({ needsReview }) => needsReview === undefined)) return null;
  const released = rows.filter(({ needsReview }) => needsReview === false);
  return {
    share: released.length / rows.length,
    exactAgreement: agreementWithin(0, ...marksAndScores(released), scale),
  };
}

function humanAgreement(rows: readonly EvaluationRow[], scale: Scale): HumanAgreement | null {
  const markedTwice = rows.filter(({ secondHuman }) => secondHuman !== undefined);
  if (markedTwice.length === 0) return null;
  const [marks, scores] = marksAndScores(markedTwice);
  const secondMarks = markedTwice.map(({ secondHuman }) => secondHuman!);
  const qwk = quadraticWeightedKappa(marks, secondMarks);
  return {
    count: markedTwice.length,
    qwk,
    exactAgreement: agreementWithin(0, marks, secondMarks, scale),
    adjacentAgreement: agreementWithin(1, marks, secondMarks, scale),
    shortfall: subtract(qwk, quadraticWeightedKappa(marks, scores)),
  };
}

function subtract(a: Statistic, b: Statistic): Statistic {
  if (a.value === null) return a;
  return b.value === null ? b : measured(a.value - b.value);
}

function groups(rows: readonly EvaluationRow[]): GroupEvaluation[] {
  const [everyonesMarks] = marksAndScores(rows);
  const names = new Set(rows.flatMap(({ group }) => group ?? []));
  return [...names].sort().map((name) => {
    const [marks, scores] = marksAndScores(rows.filter(({ group }) => group === name));
    return {
      name,
      count: marks.length,
      qwk: quadraticWeightedKappa(marks, scores),
      meanDifference: mean(scores) - mean(marks),
      standardisedMeanDifference: standardisedMeanDifference(marks, scores, everyonesMarks),
    };
  });
}
