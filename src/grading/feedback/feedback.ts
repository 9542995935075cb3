import type { Range } from "../../../models/prediction.js";
import type { Criterion } from "../../questions/rubric.js";

/** One thing that earned credit, or that is missing. */
export interface Reason {
  text: string;
  /** What it added or cost. Null where that is not known. */
  points: number | null;
  /** The student's own words. */
  passage: Range | null;
  comments: string[];
}

export interface CriterionFeedback {
  name: string;
  score: number;
  maxScore: number;
  descriptor: string | null;
  passage: Range | null;
  comments: string[];
}

export interface PassageComment {
  passage: Range;
  text: string;
  isWritingNote: boolean;
}

/** What a student reads of one answer. It holds only what a person confirmed, or a model has evidence for. */
export interface Feedback {
  author: "MODEL" | "ASSISTANT" | "INSTRUCTOR";
  /** The answer, which the passages point into. */
  text: string;
  /** Whether it is a person's total, with no verdicts. */
  isBare: boolean;
  comments: string[];
  earned: Reason[];
  missing: Reason[];
  criteria: CriterionFeedback[];
  passages: PassageComment[];
  /** Why the score is not simply the sum of the above. */
  scoreNotes: string[];
  nextStep: string | null;
}

export const NO_REASONS = {
  isBare: false,
  comments: [],
  earned: [],
  missing: [],
  criteria: [],
  passages: [],
  scoreNotes: [],
  nextStep: null,
} satisfies Partial<Feedback>;

export function reason(text: string, more: Partial<Reason> = {}): Reason {
  return { text, points: null, passage: null, comments: [], ...more };
}

/** A score that has no descriptor of its own is told by the two that it lies between. */
function descriptorOf({ levels = [] }: Criterion, score: number): string | null {
  const described = levels.filter(({ descriptor }) => descriptor !== "");
  const below = described.findLast((level) => level.score <= score);
  const above = described.find((level) => level.score >= score);
  if (!below || !above) return null;
  return below === above
    ? below.descriptor
    : `Between “${below.descriptor}” and “${above.descriptor}”`;
}

export function criterionFeedback(
  criterion: Criterion,
  score: number,
  more: Pick<CriterionFeedback, "passage" | "comments">,
): CriterionFeedback {
  const { name, scale } = criterion;
  return { name, score, maxScore: scale.max, descriptor: descriptorOf(criterion, score), ...more };
}

export const shown = (value: number) => String(Number(value.toFixed(2)));
