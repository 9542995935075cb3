/**
 * A few plain sentences for the student. They quote nothing, so they cannot pass the key around.
 * They are in the language of the pages, whatever that of the answers, so no `Language` words them.
 */
import { measuresAmount } from "../features/family.js";
import type { Explanation, Prediction, Span } from "../prediction.js";
import type { Criterion, ScaledQuestion } from "../question.js";

/** As a share of the scale. Smaller effects are not worth a sentence. */
const NOTABLE = 0.05;
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

type Details = Omit<Explanation, "summary">;

export function summarise(
  question: ScaledQuestion,
  prediction: Prediction,
  details: Details,
): string {
  // A writer who may be at risk should hear from a person.
  if (prediction.flags.includes("CONCERN")) return "";
  if (prediction.flags.includes("BLANK")) return "No answer was given.";
  const { min, max } = question.scale;
  const share = (prediction.score - min) / (max - min);
  const notable = NOTABLE * (max - min);
  return [
    overall(question.kind === "essay" ? "essay" : "answer", share),
    keyPoints(question.keyPoints?.length ?? 0, details),
    criteria(question.criteria ?? [], details),
    ...sentences(details.sentences, notable, share),
    share < 1 && length(details, notable),
    notes(details),
  ]
    .filter(Boolean)
    .join(" ");
}

function overall(noun: string, share: number): string {
  if (share === 1) return `Your ${noun} does what the question asks.`;
  if (share >= 2 / 3) return `Your ${noun} does most of what the question asks.`;
  if (share > 1 / 4) return `Your ${noun} does part of what the question asks.`;
  return `Your ${noun} misses most of what the question asks.`;
}

/** A count is given only when every point has a verdict that is sure. */
function keyPoints(sought: number, { keyPoints: points }: Details): string {
  if (sought < 2 || points.filter(({ isSure }) => isSure).length < sought) return "";
  const met = points.filter((point) => point.met).length;
  return `It seems to make ${met} of the ${points.length} points that were looked for.`;
}

function criteria(rubric: Criterion[], details: Details): string {
  const shares = rubric
    .map(({ name, scale }, index) => ({
      name,
      share: (details.criteria[index]!.score - scale.min) / (scale.max - scale.min),
    }))
    .sort((a, b) => a.share - b.share);
  const [weakest, strongest] = [shares[0], shares.at(-1)];
  if (!weakest || !strongest || weakest.share === strongest.share) return "";
  return `It is strongest in ${strongest.name}, and has most to gain in ${weakest.name}.`;
}

function sentences(spans: Span[], notable: number, share: number): string[] {
  if (spans.length < 2) return [];
  const ranked = spans
    .map(({ contribution }, index) => ({ contribution, index }))
    .sort((a, b) => a.contribution - b.contribution);
  const [worst, best] = [ranked[0]!, ranked.at(-1)!];
  const name = (index: number) =>
    index < ORDINALS.length ? `The ${ORDINALS[index]!} sentence` : `Sentence ${index + 1}`;
  return [
    share > 0 && best.contribution > notable ? `${name(best.index)} earned the most credit.` : "",
    share < 1 && worst.contribution < -notable ? `${name(worst.index)} counted against it.` : "",
  ];
}

function length({ features }: Details, notable: number): string {
  const effect = features
    .filter(({ name }) => measuresAmount(name))
    .reduce((sum, { contribution }) => sum + contribution, 0);
  return effect < -notable ? "Answers that score higher tend to go into more detail." : "";
}

function notes({ notes: found }: Details): string {
  if (found.length === 0) return "";
  const places = found.length === 1 ? "one place" : `${found.length} places`;
  return `Check the spelling or grammar in ${places}.`;
}
