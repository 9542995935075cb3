// A shared machine can run at half speed for a while, so the sides of a comparison take turns.
import { median } from "./workshop.js";

export const ROUNDS = 5;

/** The median of the rounds' ratios, with their range. Each ratio is of two runs in one round. */
export function ratioOf(ours: readonly number[], theirs: readonly number[]): string {
  const ratios = ours.map((value, round) => value / theirs[round]!);
  const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)];
  return `${middle.toFixed(2)} (${least.toFixed(2)} to ${most.toFixed(2)})`;
}
