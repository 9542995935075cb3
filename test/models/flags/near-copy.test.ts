import { expect, it } from "vitest";
import { copyFingerprint, isNearCopy } from "../../../models/flags/near-copy.js";

// Model-written.
const ESSAY =
  "School should start later because teenagers fall asleep later than children do. When the first lesson " +
  "begins at eight, half of my class is still yawning and nobody remembers what the teacher said. " +
  "An extra hour in bed would cost the town nothing, and our marks would surely improve.";
const OTHER =
  "I disagree with a later start, since the buses would have to share the roads with commuters. " +
  "Many of us also have jobs or training in the afternoon, which we would lose if lessons ended at five. " +
  "Going to bed earlier is a much simpler cure for tiredness than moving the whole timetable.";
const sharesKey = (a, b) =>
  copyFingerprint(a, {}).some((key) => copyFingerprint(b, {}).includes(key));

it.each([
  [
    "a few words changed",
    ESSAY.replace("yawning", "sleepy").replace("town", "city").replace("surely", "soon"),
  ],
  ["its sentences reordered", ESSAY.split(". ").reverse().join(". ")],
  ["look-alike letters", ESSAY.replace(/(?<=\w)e/g, "\u0435")],
  ["more text around it", `${OTHER} ${ESSAY}`],
])("finds a copy with %s", (_, copy) => {
  expect(sharesKey(copy, ESSAY)).toBe(true);
  expect(isNearCopy(copy, ESSAY, {})).toBe(true);
});

it("tells apart two answers to one question", () => {
  expect(sharesKey(ESSAY, OTHER)).toBe(false);
  expect(isNearCopy(ESSAY, OTHER, {})).toBe(false);
});

it("lets short answers be the same", () => {
  const short = "Water leaves the root cells by osmosis, so they lose pressure.";
  expect(copyFingerprint(short, {})).toEqual([]);
  expect(isNearCopy(short, short, {})).toBe(false);
});

it("lets two students quote the same passage", () => {
  const [mine, theirs] = [`I agree: "${ESSAY}"`, `The writer says "${ESSAY}"`];
  expect(isNearCopy(mine, theirs, {})).toBe(true);
  expect(isNearCopy(mine, theirs, { sourceText: ESSAY })).toBe(false);
});

it("makes the keys that databases already hold", () => {
  const keys = copyFingerprint(ESSAY, {});
  expect(keys).toEqual([...Int32Array.from(keys)]);
  expect(keys.slice(0, 2)).toMatchInlineSnapshot(`
    [
      723627031,
      -1614126717,
    ]
  `);
});
