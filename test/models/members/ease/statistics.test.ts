import { expect, test } from "vitest";
import { bayesianRidge } from "../../../../models/members/ease/bayesian-ridge.js";
import { fisherTest, goodAmong } from "../../../../models/members/ease/useful-grams.js";
import { Random } from "../../../../models/random.js";

test("Fisher's test gives the chances of the lady tasting tea", () => {
  const chance = fisherTest(8, 4);
  expect(chance(4, 4)).toBeCloseTo(2 / 70, 12);
  expect(chance(4, 1)).toBeCloseTo(34 / 70, 12);
  expect(chance(4, 2)).toBeCloseTo(1, 12);
});

test("the median mark is good, unless it is the lowest", () => {
  expect(goodAmong([1, 2, 3])).toEqual([false, true, true]);
  expect(goodAmong([1, 1, 3])).toEqual([false, false, true]);
});

test("the evidence keeps a real line, and flattens one through noise", () => {
  const random = new Random(1);
  const rows = Array.from({ length: 200 }, () =>
    Float32Array.from({ length: 60 }, () => 4 * random.next()),
  );
  const line = bayesianRidge(
    rows,
    rows.map(([first]) => 5 + 2 * first),
  );
  expect(line.weights[0]).toBeCloseTo(2, 1);
  expect(line.offset).toBeCloseTo(5, 0);
  const noise = bayesianRidge(
    rows,
    rows.map(() => random.next()),
  );
  expect(Math.max(...noise.weights.map(Math.abs))).toBeLessThan(0.01);
});
