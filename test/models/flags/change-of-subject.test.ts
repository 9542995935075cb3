import { expect, test } from "vitest";
import { changesSubject } from "../../../models/flags/change-of-subject.js";
import { Random } from "../../../models/random.js";

const rare = () => 1e-4;

function termsAbout(subject: string, count: number, seed: number): string[] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => `${subject}${random.integer(30)}`);
}

test("two texts pasted together change the subject, and the same terms mixed do not", () => {
  const pasted = [...termsAbout("fishing", 80, 1), ...termsAbout("libraries", 120, 2)];
  expect(changesSubject(pasted, rare)).toBe(true);
  expect(changesSubject(new Random(3).shuffled(pasted), rare)).toBe(false);
});

test("a short closing thought is no new subject", () => {
  expect(changesSubject([...termsAbout("fishing", 200, 1), ..."abcdef"], rare)).toBe(false);
  expect(changesSubject([], rare)).toBe(false);
});
