import type { CalibrationBin, ConfusionMatrix } from "../../models/evaluation/index.js";

const WIDTH = 420;
const HEIGHT = 300;
const AREA = { left: 52, right: WIDTH - 20, top: 12, bottom: HEIGHT - 44 };
const MOST_TICKS = 12;

interface Axis {
  title: string;
  /** `at` runs from 0 to 1 along the axis. */
  ticks: { at: number; label: string | number }[];
}

const x = (at: number) => AREA.left + at * (AREA.right - AREA.left);
const y = (at: number) => AREA.bottom - at * (AREA.bottom - AREA.top);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** How often the person and the model gave each score. */
export function distributionPlot({ scores, counts }: ConfusionMatrix): string {
  const series = {
    person: counts.map(sum),
    model: scores.map((_, column) => sum(counts.map((row) => row[column] ?? 0))),
  };
  const top = 4 * roundUp(Math.max(...series.person, ...series.model) / 4);
  const slot = 1 / scores.length;
  const bars = Object.entries(series).flatMap(([name, totals], side) =>
    totals.map((total, index) => {
      const left = (index + 0.1 + side * 0.4) * slot;
      return `<rect class="${name}" x="${x(left)}" y="${y(total / top)}" width="${x(0.4 * slot) - x(0)}"
        height="${y(0) - y(total / top)}"><title>The ${name}: ${total}</title></rect>`;
    }),
  );
  const scoreTicks = scores
    .map((label, index) => ({ at: (index + 0.5) * slot, label }))
    .filter((_, index) => index % Math.ceil(scores.length / MOST_TICKS) === 0);
  return plot(
    { title: "Score", ticks: scoreTicks },
    { title: "Answers", ticks: quarters((at) => at * top) },
    bars,
  );
}

/** Points on the diagonal mean that confidence is the real rate of agreement. */
export function calibrationPlot(bins: CalibrationBin[]): string {
  const largest = Math.max(...bins.map(({ count }) => count));
  const points = bins.map(
    ({ confidence, agreement, count }) =>
      `<circle class="model" cx="${x(confidence)}" cy="${y(agreement)}"
        r="${2 + 8 * Math.sqrt(count / largest)}"><title>${count} answers</title></circle>`,
  );
  const diagonal = `<path class="diagonal" d="M${x(0)} ${y(0)} L${x(1)} ${y(1)}"/>`;
  const ticks = quarters((at) => `${at * 100}%`);
  return plot({ title: "Confidence", ticks }, { title: "Real agreement", ticks }, [
    diagonal,
    ...points,
  ]);
}

function quarters(label: (at: number) => string | number): Axis["ticks"] {
  return [0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: label(at) }));
}

/** To a whole number with one significant digit. */
function roundUp(value: number): number {
  const unit = Math.max(1, 10 ** Math.floor(Math.log10(value)));
  return Math.ceil(value / unit) * unit;
}

function plot(across: Axis, up: Axis, marks: string[]): string {
  const grid = up.ticks.map(
    ({ at, label }) => `<path class="grid" d="M${x(0)} ${y(at)} H${x(1)}"/>
      <text x="${x(0) - 6}" y="${y(at) + 4}" text-anchor="end">${label}</text>`,
  );
  const labels = across.ticks.map(
    ({ at, label }) => `<text x="${x(at)}" y="${y(0) + 18}">${label}</text>`,
  );
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${up.title} by ${across.title}" text-anchor="middle">
    ${[...grid, ...labels, ...marks].join("")}
    <text x="${x(0.5)}" y="${HEIGHT - 6}">${across.title}</text>
    <text transform="translate(11 ${y(0.5)}) rotate(-90)">${up.title}</text>
  </svg>`;
}
