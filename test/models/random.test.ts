import { expect, test } from "vitest";
import { Random } from "../../models/random.js";

const draw = (count, next) => Array.from({ length: count }, next);

test("a seed gives the same numbers every time, and another seed gives others", () => {
  const [first, again, other] = [1, 1, 2].map((seed) =>
    new Random(seed).shuffled(draw(20, (_, n) => n)),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(first.toSorted((a, b) => a - b)).toEqual(draw(20, (_, n) => n));
});

test("every order of three items and every integer below the bound comes up", () => {
  const random = new Random(0);
  expect(new Set(draw(100, () => random.shuffled([1, 2, 3]).join(""))).size).toBe(6);
  expect(new Set(draw(100, () => random.integer(3)))).toEqual(new Set([0, 1, 2]));
});

test("normal numbers have mean 0 and variance 1", () => {
  const random = new Random(0);
  const values = draw(20_000, () => random.normal());
  expect(values.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(0, 1);
  expect(values.reduce((sum, value) => sum + value ** 2, 0) / values.length).toBeCloseTo(1, 1);
});
