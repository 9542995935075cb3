import fc from "fast-check";
import { expect, test } from "vitest";
import { agrees, checkScale, inferScale, nearestStep, stepsOf } from "../../models/scale.js";

test.each([
  [{ min: 0, max: 1, step: 0.1 }, 0.29, 0.3],
  [{ min: 0, max: 1, step: 0.1 }, 0.35, 0.4],
  [{ min: 0, max: 1, step: 0.25 }, 7, 1],
  [{ min: 2, max: 12, step: 1 }, -1, 2],
  [{ min: 1, max: 7, step: 2 }, 4.1, 5],
  [{ min: -1, max: 1, step: 1 }, -0.2, 0],
  [{ min: 0, max: 1, step: 0.333333 }, 0.9, 1],
])("on %o, %d is nearest to %d", (scale, value, step) => {
  expect(nearestStep(scale, value)).toBe(step);
});

test.each([
  { min: 3, max: 3, step: 1 },
  { min: 0, max: 3, step: 0 },
  { min: 0, max: 3, step: 2 },
  { min: 0, max: 1, step: 1e9 },
  { min: 0, max: NaN, step: 1 },
  { min: 0, max: 1e9, step: 1 },
])("%o is refused", (scale) => {
  expect(() => checkScale(scale)).toThrow(expect.objectContaining({ code: "INVALID_SCALE" }));
});

test.each([
  [[2, 7, 12], {}, { min: 2, max: 12, step: 1 }],
  [[0, 0.75, 1], {}, { min: 0, max: 1, step: 0.25 }],
  [[1.5, 3], {}, { min: 1.5, max: 3, step: 0.5 }],
  [[2, 2], {}, { min: 0, max: 2, step: 1 }],
  [[0, 0], {}, { min: 0, max: 1, step: 1 }],
  [[], {}, { min: 0, max: 1, step: 1 }],
  [[], { max: 10 }, { min: 0, max: 10, step: 1 }],
  [[1, 2.5], { step: 1 }, { min: 1, max: 3, step: 1 }],
  [[1, 3], { min: 0, max: 5 }, { min: 0, max: 5, step: 1 }],
])("the marks %j with %o show the scale %o", (marks, given, scale) => {
  expect(inferScale(marks, given)).toEqual(scale);
});

test("an inferred scale holds every mark, and each of its steps is its own nearest", () => {
  const mark = fc.oneof(
    fc.integer({ min: -5, max: 1000 }),
    fc.double({ min: 0, max: 100, noNaN: true }),
  );
  fc.assert(
    fc.property(fc.array(mark, { minLength: 1 }), (marks) => {
      const scale = inferScale(marks);
      expect(scale.min).toBeLessThanOrEqual(Math.min(...marks) + 1e-4);
      expect(scale.max).toBeGreaterThanOrEqual(Math.max(...marks) - 1e-4);
      expect(stepsOf(scale).every((step) => nearestStep(scale, step) === step)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("scores agree on the same step, or within a tenth of the scale", () => {
  expect(agrees({ min: 0, max: 3, step: 1 }, 1.6, 2)).toBe(true);
  expect(agrees({ min: 0, max: 3, step: 1 }, 1, 2)).toBe(false);
  expect(agrees({ min: 0, max: 1, step: 0.1 }, 0.7, 0.8)).toBe(true);
  expect(agrees({ min: 0, max: 100, step: 1 }, 70, 81)).toBe(false);
});
