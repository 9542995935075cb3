/** Markers differ over good working that ends in a wrong value, so only their own marks can score it. */
import { z } from "zod";
import { hashTerms } from "../feedback/similar-examples.js";
import type { Language } from "../language/index.js";
import type { Example, ScaledQuestion } from "../question.js";
import { agrees } from "../scale.js";
import { integers } from "../schemas.js";
import type { ValueKey } from "../values/value-key.js";
import { valuesIn } from "../values/values.js";

export const resultsSchema = z.array(
  z.object({ terms: integers, score: z.number(), endsWrongly: z.boolean() }),
);
type Results = z.infer<typeof resultsSchema>;

const MOST_KEPT = 400;
/** Of its likeness to the nearest right answer, that which a marked wrong one needs to vouch for it. */
const NEARLY_AS_LIKE = 0.9;
const LEAST_LIKENESS = 0.3;

/** The answer's terms, less its result. */
function workingOf(text: string, values: ValueKey, language: Language): Uint32Array {
  const { start = 0, end = 0 } = values.resultsIn(text).at(-1) ?? {};
  return hashTerms(`${text.slice(0, start)} ${text.slice(end)}`, language);
}

export function recordResults(
  { references = [], scale }: ScaledQuestion,
  examples: readonly Example[],
  values: ValueKey | null,
  language: Language,
): Results {
  if (!values?.stored.result) return [];
  return [
    ...examples.slice(-MOST_KEPT),
    ...references.map((text) => ({ text, score: scale.max })),
  ].map(({ text, score }) => ({
    terms: workingOf(text, values, language),
    score,
    endsWrongly: values.endsWrongly(text),
  }));
}

function likeness(a: Uint32Array, b: Uint32Array): number {
  const own = new Set(a);
  const shared = b.filter((term) => own.has(term)).length;
  return shared / (a.length + b.length - shared);
}

/** Whether an answer ends in a wrong value, and no marked answer like it got this score. */
export function isUnmarkedWrongResult(
  text: string,
  score: number,
  { scale }: ScaledQuestion,
  results: Results,
  values: ValueKey,
  language: Language,
): boolean {
  if (!values.endsWrongly(text)) return false;
  // A wrong value alone, which earns nothing, has no working to judge.
  if (score === scale.min && valuesIn(text, language).length < 2) return false;
  const terms = workingOf(text, values, language);
  const nearest = (some: Results) =>
    Math.max(0, ...some.map((each) => likeness(terms, each.terms)));
  const right = nearest(results.filter((each) => !each.endsWrongly && each.score > scale.min));
  const vouching = results.filter((each) => each.endsWrongly && agrees(scale, each.score, score));
  const least = score === scale.min ? 0 : LEAST_LIKENESS;
  return vouching.length === 0 || nearest(vouching) < Math.max(least, NEARLY_AS_LIKE * right);
}
