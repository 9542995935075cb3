import { expect, test } from "vitest";
import { splitIntoPoints } from "../../../models/index.js";

test.each([
  [
    "Water leaves the cells by osmosis, so the cells lose pressure.",
    ["Water leaves the cells by osmosis", "The cells lose pressure"],
  ],
  ["Salt, sand, and water are mixed. It sets.", ["Salt, sand, and water are mixed", "It sets"]],
  [
    "Any two of:\n- It is cheap\n2) It weighs 1.5 kg.\n\n- It is cheap",
    ["It is cheap", "It weighs 1.5 kg"],
  ],
  [" ", []],
])("%j is split into %j", (reference, points) => {
  expect(splitIntoPoints(reference)).toEqual(points);
});
