/** The longest text that is scored, in UTF-16 code units: about 16,000 words. */
export const MAX_TEXT_LENGTH = 100_000;

export const MAX_WRONG_IDEAS = 10;

export type QuestionKind = "short-answer" | "essay";

/** The scores that can be given: `min`, `min + step`, and so on up to `max`. */
export interface Scale {
  min: number;
  max: number;
  step: number;
}

/** Something that a full answer says. Weights are relative to each other. */
export interface KeyPoint {
  /** Stays the same when the point is reworded or moved. By default `point-1`, and so on. */
  id?: string;
  text: string;
  weight: number;
}

/** A fault that costs marks. */
export interface Deduction {
  /** By default `deduction-1`, and so on. */
  id?: string;
  text: string;
  /** What it costs, in the scale's units. */
  points: number;
}

export interface Level {
  score: number;
  descriptor: string;
}

/** One row of a rubric. The criteria of a question sum to its score. */
export interface Criterion {
  /** Stays the same when the criterion is renamed or moved. By default `criterion-1`, and so on. */
  id?: string;
  name: string;
  description?: string;
  scale: Scale;
  /** If there are any, only their scores are given. */
  levels?: Level[];
}

/** What is asked, and what a good answer looks like. */
export interface Question {
  kind: QuestionKind;
  text?: string;
  /** A passage that students read first, and may quote. */
  sourceText?: string;
  references?: string[];
  keyPoints?: KeyPoint[];
  /** The weight of key points that earns the top score. By default, that of them all. */
  fullWeight?: number;
  deductions?: Deduction[];
  criteria?: Criterion[];
  /** Mistakes to look for, each as a statement. An answer that makes one goes to a person. */
  wrongIdeas?: string[];
  /** How far a number may be from the expected one, as a share of it. By default, not at all. */
  tolerance?: number;
  /** The marking scheme in the instructor's own words, for the judge. Students never see it. */
  guidance?: string;
  /** Defaults to the scale that the marks show. */
  scale?: Scale;
}

export type ScaledQuestion = Question & { scale: Scale };

/** An answer with a person's mark, which may fall between steps. */
export interface Example {
  id?: string;
  text: string;
  score: number;
  /** Marks by criterion name. */
  criteria?: Record<string, number>;
  /** By id, whether it has each key point or deduction that the marker judged. */
  points?: Record<string, boolean>;
}
