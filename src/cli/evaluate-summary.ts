import type { Evaluation, Interval, Statistic } from "../../models/evaluation/index.js";

export interface Section {
  title: string;
  headings?: string[];
  rows: string[][];
}

export const CONFUSION_TITLE = "Marks (rows) against the model's scores (columns)";

const fixed = (value: number) => value.toFixed(3);
const percent = (value: number) => `${(value * 100).toFixed(1)}%`;

function show(statistic: Statistic, format = fixed, interval?: Interval | null): string {
  if (statistic.value === null) return `undefined: ${statistic.reason}`;
  const range = interval
    ? ` (95% interval ${format(interval.low)} to ${format(interval.high)})`
    : "";
  return format(statistic.value) + range;
}

/** The figures in words, for the terminal and the report alike. */
export function summarySections(evaluation: Evaluation): Section[] {
  return [
    agreementSection(evaluation),
    trustSection(evaluation),
    ...secondRaterSection(evaluation),
    ...groupSection(evaluation),
  ];
}

function agreementSection(evaluation: Evaluation): Section {
  return {
    title: "Agreement with the marks",
    rows: [
      ["Answers", String(evaluation.count)],
      ["QWK", show(evaluation.qwk, fixed, evaluation.qwkInterval)],
      ["Exact agreement", show(evaluation.exactAgreement, percent)],
      ["Adjacent agreement", show(evaluation.adjacentAgreement, percent)],
      ["Pearson", show(evaluation.pearson)],
      ["Spearman", show(evaluation.spearman)],
      ["RMSE", show(evaluation.rmse)],
      ["Standardised mean difference", show(evaluation.standardisedMeanDifference)],
    ],
  };
}

function trustSection(evaluation: Evaluation): Section {
  const { agreement, agreementInterval, calibrationError, withoutReview } = evaluation;
  const rows = [
    ["Same or within a tenth", show(agreement, percent, agreementInterval)],
    ["Calibration error", show(calibrationError)],
  ];
  if (withoutReview) rows.push(["Need no review", percent(withoutReview.share)]);
  if (withoutReview?.share) {
    rows.push(["Exact agreement on those", show(withoutReview.exactAgreement, percent)]);
  }
  return { title: "Confidence", rows };
}

function secondRaterSection({ humanAgreement }: Evaluation): Section[] {
  if (!humanAgreement) return [];
  const rows = [
    ["Answers marked twice", String(humanAgreement.count)],
    ["QWK", show(humanAgreement.qwk)],
    ["Exact agreement", show(humanAgreement.exactAgreement, percent)],
    ["Adjacent agreement", show(humanAgreement.adjacentAgreement, percent)],
    ["The model's shortfall in QWK", show(humanAgreement.shortfall)],
  ];
  return [{ title: "Agreement between the two people", rows }];
}

function groupSection({ groups }: Evaluation): Section[] {
  if (groups.length === 0) return [];
  const headings = ["Group", "Answers", "Model less marks", "Standardised", "QWK"];
  const rows = groups.map((group) => [
    group.name.replace(/\p{Cc}+/gu, " "),
    String(group.count),
    fixed(group.meanDifference),
    show(group.standardisedMeanDifference),
    show(group.qwk),
  ]);
  return [{ title: "Groups", headings, rows }];
}

export function summaryText(evaluation: Evaluation): string {
  const { scores, counts } = evaluation.confusion;
  const confusion = {
    title: CONFUSION_TITLE,
    headings: ["", ...scores.map(String)],
    rows: counts.map((row, index) => [scores[index], ...row].map(String)),
  };
  return [...summarySections(evaluation), confusion].map(sectionText).join("\n\n");
}

function sectionText({ title, headings, rows }: Section): string {
  const lines = headings ? [headings, ...rows] : rows;
  const widths: number[] = [];
  for (const [column, cell] of lines.flatMap((cells) => [...cells.entries()])) {
    widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const aligned = lines.map((cells) =>
    cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)),
  );
  return [title, ...aligned.map((cells) => `  ${cells.join("  ")}`.trimEnd())].join("\n");
}
