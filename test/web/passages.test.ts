import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoPassages } from "../../src/web/text/passages.js";

test("the passages join back into the text, however the ranges overlap", () => {
  const range = fc
    .record({ start: fc.nat(40), length: fc.nat(15), weight: fc.integer({ min: -5, max: 5 }) })
    .map(({ start, length, weight }) => ({ start, end: start + length, weight }));
  fc.assert(
    fc.property(fc.string({ maxLength: 50 }), fc.array(range), (text, ranges) => {
      const passages = splitIntoPassages(text, ranges);
      expect(passages.map((passage) => passage.text).join("")).toBe(text);
    }),
  );
});

test("neighbours of one tone are joined, and a slight effect is not highlighted", () => {
  const text = "The tilted axis matters, and so does the distance from the Sun.";
  const ranges = Object.entries({ tilted: 1, axis: 0.8, matters: 0.1, distance: -0.5 }).map(
    ([word, weight]) => ({
      start: text.indexOf(word),
      end: text.indexOf(word) + word.length,
      weight,
    }),
  );
  expect(splitIntoPassages(text, ranges).filter(({ tone }) => tone !== "plain")).toMatchObject([
    { text: "tilted axis", tone: "for" },
    { text: "distance", tone: "against" },
  ]);
});
