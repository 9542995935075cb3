/** A text reuses its own terms. Two texts that were pasted together each reuse their own. */

/** After this many terms, a text's own count for as much as those expected of any text. */
const EXPECTED_TERMS = 150;
const FEWEST_TERMS_IN_PART = 8;
/** The second subject starts within these shares of the text. Any conclusion changes the subject a little. */
const [EARLIEST, LATEST] = [0.1, 0.75];
/** In nats for each term. */
const LEAST_GAIN = 0.055;

/** Whether the terms are much likelier as two texts than as one, drawn from a Pólya urn. */
export function changesSubject(terms: string[], chanceOf: (term: string) => number): boolean {
  const count = terms.length;
  const ofFirst = logChances(terms, chanceOf);
  const ofLast = logChances(terms.toReversed(), chanceOf);
  return ofFirst.some(
    (first, cut) =>
      cut >= Math.max(FEWEST_TERMS_IN_PART, EARLIEST * count) &&
      cut <= Math.min(count - FEWEST_TERMS_IN_PART, LATEST * count) &&
      first + ofLast[count - cut]! - ofFirst[count]! > LEAST_GAIN * count,
  );
}

/** The log chance of the first 0, 1, 2 and so on terms. */
function logChances(terms: string[], chanceOf: (term: string) => number): number[] {
  const uses = new Map<string, number>();
  const totals = [0];
  for (const [index, term] of terms.entries()) {
    const used = uses.get(term) ?? 0;
    const chance = (used + EXPECTED_TERMS * chanceOf(term)) / (index + EXPECTED_TERMS);
    totals.push(totals[index]! + Math.log(chance));
    uses.set(term, used + 1);
  }
  return totals;
}
