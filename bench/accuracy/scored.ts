/** A model's results on test rows, in the form that is kept between runs. */
import { calibrationError, quadraticWeightedKappa } from "../../models/evaluation/index.js";
import { mean } from "../../models/evaluation/moments.js";
import type { Model } from "../../models/model.js";
import { agrees } from "../../models/scale.js";
import type { Row } from "../datasets.js";

export interface Scored {
  qwk: number;
  rows: { confidence: number; agreed: boolean; exact: boolean; needsReview: boolean }[];
}

export const kappa = (human: number[], scores: number[]) =>
  quadraticWeightedKappa(human, scores).value ?? 0;

export async function scoreTestRows(model: Model, test: readonly Row[]): Promise<Scored> {
  const predictions = await model.predict(test.map(({ text }) => text));
  const marks = test.map(({ score }) => score);
  return {
    qwk: kappa(
      marks,
      predictions.map(({ score }) => score),
    ),
    rows: predictions.map(({ score, confidence, needsReview }, index) => ({
      confidence,
      needsReview,
      agreed: agrees(model.info.question.scale, marks[index]!, score),
      exact: marks[index] === score,
    })),
  };
}

export const TRUST_HEADINGS = [
  "Calibration error, pooled",
  "Calibration error, mean of models",
  "Need no review",
  "Of those, exactly right",
  "Of those, agree",
];

export function trustCells(results: readonly Scored[]): (number | null)[] {
  const rows = results.flatMap((result) => result.rows);
  const released = rows.filter(({ needsReview }) => !needsReview);
  const shareOfReleased = (outcome: "exact" | "agreed") =>
    released.length > 0 ? released.filter((row) => row[outcome]).length / released.length : null;
  return [
    calibrationError(rows).value,
    mean(results.map((result) => calibrationError(result.rows).value ?? 0)),
    released.length / rows.length,
    shareOfReleased("exact"),
    shareOfReleased("agreed"),
  ];
}
