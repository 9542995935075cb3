import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutRepeats } from "../../../models/text/repeats.js";

test.each([
  "Paris",
  "the vapour cools",
  "It rains. Then the rivers fill.",
  "It is what it is. It is not what it was.",
  '"Clouds form," she said\nand it rained',
])("%j said several times reads as said once", (text) => {
  for (const gap of [" ", "\n", "\n\n"]) {
    expect(withoutRepeats(Array(5).fill(text).join(gap))).toBe(text);
  }
});

test("a sentence said again later is blanked, whatever its case, and offsets hold", () => {
  expect(withoutRepeats("It rains hard. Seas warm. it RAINS hard! Clouds form.")).toBe(
    "It rains hard. Seas warm.                Clouds form.",
  );
});

test.each([
  "The strongest is type B. B stretched the least.",
  "You need to know the temperature. The temperature changes the rate.",
  "1. True\n2. False\n3. True\n4. False",
  "True\nTrue\nFalse\nTrue",
  "1. It goes up.\n2. It goes down.\n3. It goes up.",
  "TT Tt Tt tt",
  "The sequence is 1 1 2 3 5",
  "You need to know how much vinegar. You need to know how much water.",
])("%j is left as it is", (text) => {
  expect(withoutRepeats(text)).toBe(text);
});

test("it only ever turns characters into spaces", () => {
  const words = fc.array(fc.constantFrom("a", "b.", "rain", "Rain!", "😀", "\n", "1"), {
    maxLength: 40,
  });
  fc.assert(
    fc.property(words, (each) => {
      const text = each.join(" ");
      const kept = withoutRepeats(text).split("");
      expect(kept.every((character, at) => character === " " || character === text[at])).toBe(true);
    }),
    { seed: 1 },
  );
});
