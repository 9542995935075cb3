// Until the key points may be shown, a student gets their own words back, and a count of the rest.
import { type Reason, reason } from "./feedback.js";

export function earnedWithoutKey(earned: Reason[]): Reason[] {
  return earned.map((each) => ({ ...each, text: "You made a point that was looked for." }));
}

export function missingWithoutKey(missing: Reason[]): Reason[] {
  if (missing.length === 0) return [];
  const text =
    missing.length === 1
      ? "A point that was looked for is missing."
      : `${missing.length} points that were looked for are missing.`;
  return [reason(text, { comments: missing.flatMap(({ comments }) => comments) })];
}
