/**
 * A feature's name as an identifier for programs: "Amount (log): long words" is `amount_log.long_words`.
 * Saved models depend on the names, and test/models/features/feature-keys.txt pins the keys.
 */
export function featureKey(name: string): string {
  const slug = (part: string) => (part.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_");
  return name.split(": ").map(slug).join(".");
}
