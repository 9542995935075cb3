import { expect, test } from "vitest";
import { histogramBars } from "../../src/web/overview/histogram-bars.js";

const oneEach = (...grades: number[]) => grades.map((points) => ({ points, count: 1 }));

test("a short scale has a bar for each grade, also one above a top that was lowered", () => {
  expect(histogramBars(oneEach(0, 3), 2)).toEqual([
    { label: "0", count: 1 },
    { label: "1", count: 0 },
    { label: "2", count: 0 },
    { label: "3", count: 1 },
  ]);
});

test("a long scale has ten bands, and full marks fall in the last", () => {
  const bars = histogramBars(oneEach(9.5, 10, 90, 100), 100);
  expect(bars.filter(({ count }) => count > 0)).toEqual([
    { label: "0+", count: 1 },
    { label: "10+", count: 1 },
    { label: "90+", count: 2 },
  ]);
});
