import { expect, test } from "vitest";
import { isStep } from "../../src/web/mark-editor/rubric-parts.js";
import { endNumber, eraseScore, typeKey } from "../../src/web/mark-editor/typed-scores.js";

/** In `keys`, … is a pause and < is Backspace. A score that the form would refuse ends in !. */
function type(tops, keys, step = 1) {
  const scales = tops.map((max) => ({ min: 0, max, step }));
  let typing = { scores: tops.map(() => ""), part: 0, open: false };
  for (const [, pause, key] of keys.matchAll(/(…?)(.)/g)) {
    if (key === "<") typing = eraseScore(scales, typing);
    else if (key === " ") typing = endNumber(scales, typing);
    else typing = typeKey(scales, typing, key, pause !== "");
  }
  return typing.scores
    .map((score, part) => (score === "" || isStep(scales[part], score) ? score : `${score}!`))
    .join("|");
}

test.each([
  [[5], "2.5", "2.5!"],
  [[5], "0,5", "0.5!"],
  [[5], "2….…5", "2.5!"],
  [[5], "2.", "2.!"],
  [[5], "25", "25!"],
  [[5], "33", "33!"],
  [[5], "7", "7!"],
  [[5], "7…3", "3"],
  [[5], "2<3", "3"],
  [[10], "10", "10"],
  [[10], "1…0", "0"],
  [[10, 4, 3], "1043", "10|4|3"],
  [[10, 4, 3], "1…0…3", "1|0|3"],
  [[10, 4, 3], "1 03", "1|0|3"],
  [[10, 4, 3], "943", "9|4|3"],
  [[10, 4, 3], "953", "9|53!|"],
  [[4, 4], "2.53", "2.53!|"],
  [[4, 4], "433", "4|33!"],
  [[4, 4], "43…2", "4|3 2!"],
  [[5], "-1", "-1!"],
  [[5], "-…1", "-1!"],
  [[4, 4], "3/4", "3/4!|"],
  [[4, 4], "43<2", "4|2"],
  [[4, 4], "43<<21", "2|1"],
])("on scales up to %j, the keys %s give %s", (tops, keys, scores) => {
  expect(type(tops, keys)).toBe(scores);
});

test.each([
  [[5], "2.5", "2.5"],
  [[5], ".5", "0.5"],
  [[5], "2.25", "2.25!"],
  [[4, 4], "2.53", "2.5|3"],
  [[4, 4], "23,5", "2|3.5"],
])("in half steps up to %j, the keys %s give %s", (tops, keys, scores) => {
  expect(type(tops, keys, 0.5)).toBe(scores);
});
