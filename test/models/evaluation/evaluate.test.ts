import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  calibrationError,
  evaluate,
  quadraticWeightedKappa,
  wilsonInterval,
} from "../../../models/evaluation/index.js";

// Expected values are from scikit-learn 1.9.1 and SciPy 1.17.1. Nobody gives a 3, on purpose.
const scale = { min: 0, max: 5, step: 1 };
const marks = [0, 0, 1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 2, 1, 0, 5];
const scores = [0, 1, 1, 1, 2, 2, 4, 4, 2, 5, 5, 4, 2, 0, 0, 5];
const secondMarks = [0, 0, 1, 2, 1, 2, 2, 4, 4, 5, 5, 5, 1, 1, 0, 4];
const rows = marks.map((human, index) => ({ human, score: scores[index] }));

describe("evaluate", () => {
  it("gives the values of scikit-learn and SciPy", () => {
    const result = evaluate(rows, scale);
    expect(result.qwk.value).toBeCloseTo(0.8764845605700713, 12);
    expect(result.pearson.value).toBeCloseTo(0.8771182271731441, 12);
    expect(result.spearman.value).toBeCloseTo(0.8922018348623851, 12);
    expect(result.rmse.value).toBeCloseTo(0.9013878188659973, 12);
    expect(result.standardisedMeanDifference.value).toBeCloseTo(0.033113308926626096, 12);
    expect(result.exactAgreement.value).toBe(0.5625);
    expect(result.adjacentAgreement.value).toBe(0.875);
    expect(result.confusion).toEqual({
      scores: [0, 1, 2, 3, 4, 5],
      counts: [
        [2, 1, 0, 0, 0, 0],
        [1, 2, 1, 0, 0, 0],
        [0, 0, 2, 0, 1, 0],
        [0, 0, 0, 0, 0, 0],
        [0, 0, 1, 0, 1, 1],
        [0, 0, 0, 0, 1, 2],
      ],
    });
  });

  it("gives a repeatable bootstrap interval close to SciPy's", () => {
    const many = [...rows, ...rows, ...rows, ...rows];
    const { qwkInterval } = evaluate(many, scale);
    expect(Math.abs(qwkInterval.low - 0.81)).toBeLessThan(0.015);
    expect(Math.abs(qwkInterval.high - 0.9246)).toBeLessThan(0.015);
    expect(evaluate(many, scale).qwkInterval).toEqual(qwkInterval);
  });

  it("claims no interval from a few answers that all agree", () => {
    const result = evaluate(
      [0, 2, 5].map((human) => ({ human, score: human })),
      scale,
    );
    expect(result.qwk.value).toBe(1);
    expect(result.qwkInterval).toBeNull();
    expect(result.agreementInterval.low).toBeLessThan(0.5);
  });

  it("compares the model with a second rater on the answers that both marked", () => {
    const markedTwice = rows.map((row, index) => ({ ...row, secondHuman: secondMarks[index] }));
    const { humanAgreement } = evaluate([...markedTwice, { human: 0, score: 5 }], scale);
    expect(humanAgreement.count).toBe(16);
    expect(humanAgreement.qwk.value).toBeCloseTo(0.9625730994152046, 12);
    expect(humanAgreement.shortfall.value).toBeCloseTo(0.9625730994152046 - 0.8764845605700713, 12);
  });

  it("measures each group against the spread of everyone's marks", () => {
    const grouped = rows.map((row, index) => ({ ...row, group: index < 8 ? "a" : "b" }));
    const [first, second] = evaluate(grouped, scale).groups;
    expect(first).toMatchObject({ name: "a", count: 8, meanDifference: 0.5 });
    expect(first.qwk.value).toBeCloseTo(0.7913043478260869, 12);
    expect(first.standardisedMeanDifference.value).toBeCloseTo(0.26490647141300877, 12);
    expect(second.meanDifference).toBe(-0.375);
  });

  it("says why a value is undefined", () => {
    const same = Array.from({ length: 10 }, () => ({ human: 0.1, score: 0.1 }));
    const result = evaluate(same, { min: 0, max: 1, step: 0.1 });
    for (const name of ["qwk", "pearson", "spearman", "standardisedMeanDifference"]) {
      expect(result[name]).toEqual({ value: null, reason: expect.stringContaining("same") });
    }
    expect(result.exactAgreement.value).toBe(1);
    expect(evaluate([], scale).rmse).toEqual({ value: null, reason: expect.any(String) });
  });

  it("counts steps, not units, and puts a mark between steps on the nearest", () => {
    const quarters = [
      { human: 0.3, score: 0.25 },
      { human: 0.5, score: 0.75 },
      { human: 1, score: 0.5 },
      { human: 0, score: 0 },
    ];
    const result = evaluate(quarters, { min: 0, max: 1, step: 0.25 });
    expect(result.exactAgreement.value).toBe(0.5);
    expect(result.adjacentAgreement.value).toBe(0.75);
    expect(result.confusion.counts[1][1]).toBe(1);
  });

  it("shows only the steps in use of a long scale, where a tenth of it still agrees", () => {
    const percent = [
      { human: 70, score: 78 },
      { human: 40, score: 70 },
    ];
    const result = evaluate(percent, { min: 0, max: 100, step: 1 });
    expect(result.confusion.scores).toEqual([40, 70, 78]);
    expect(result.agreement.value).toBe(0.5);
  });

  it("reports the answers that need no review", () => {
    const reviewed = rows.map((row, index) => ({ ...row, needsReview: index >= 4 }));
    expect(evaluate(reviewed, scale).withoutReview).toMatchObject({
      share: 0.25,
      exactAgreement: { value: 0.75 },
    });
    expect(evaluate(rows, scale).withoutReview).toBeNull();
  });
});

it("gives the same kappa on any scale and from either side", () => {
  const pairs = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 40 });
  const property = fc.property(pairs, (drawn) => {
    const [a, b] = [0, 1].map((side) => [side, ...drawn.map((pair) => pair[side])]);
    const rescale = (values) => values.map((value) => 2 + value / 4);
    const { value } = quadraticWeightedKappa(a, b);
    expect(quadraticWeightedKappa(rescale(b), rescale(a)).value).toBeCloseTo(value, 9);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  [24, 30, 0.6269430358685175, 0.9049489282271013],
  [0, 10, 0, 0.27753279986288926],
  [10, 10, 0.7224672001371109, 1],
  [0, 0, 0, 1],
])("gives Wilson's interval for %i of %i", (successes, trials, low, high) => {
  expect(wilsonInterval(successes, trials)).toEqual({
    low: expect.closeTo(low, 12),
    high: expect.closeTo(high, 12),
  });
});

it("weights each bin's calibration gap by its answers", () => {
  const outcomes = [
    { confidence: 1, agreed: true },
    { confidence: 0.9, agreed: false },
    { confidence: 0.95, agreed: true },
    { confidence: 0.25, agreed: false },
  ];
  expect(calibrationError(outcomes).value).toBeCloseTo((0.85 + 0.25) / 4, 12);
});
