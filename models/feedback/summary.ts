/**
 * A few plain sentences for the student. They quote nothing, so they cannot pass the key around.
 * They are in the language of the pages, whatever that of the answers, so no `Language` words them.
 */
import { measuresAmount } from "../features/family.js";
import type { Explanation, Prediction } from "../prediction.js";
import type { Criterion, ScaledQuestion } from "../question.js";

/** As a share of the scale. Smaller effects are not worth a sentence. */
export const NOTABLE = 0.05;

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
    keyPoints(question.keyPoints?.length ?? 0, details, share),
    criteria(question.criteria ?? [], details),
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

/** A count is given only when every point has a verdict that is sure, and the score bears it out. */
function keyPoints(sought: number, { keyPoints: points }: Details, share: number): string {
  if (sought < 2 || points.filter(({ isSure }) => isSure).length < sought) return "";
  const met = points.filter((point) => point.met).length;
  if (Math.abs(met - share * sought) >= 1) return "";
  return `It seems to make ${met} of the ${points.length} points that were looked for.`;
}

function criteria(rubric: Criterion[], details: Details): string {
  if (!details.criteria.every(({ isLearned }) => isLearned)) return "";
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
