/** Reasons for a person to read an answer, whatever its score. */
export const FLAGS = [
  "CONCERN",
  "ADDRESSES_MARKER",
  "CONTRADICTS",
  "WRONG_IDEA",
  "WRONG_VALUE",
  "KEEPS_MISTAKE",
  "BLANK",
  "OFF_TOPIC",
  "WRONG_LANGUAGE",
  "NONSENSE",
  "COPIED_QUESTION",
  "SHUFFLED_WORDS",
  "KEYWORD_LIST",
  "REPETITION",
  "HIDDEN_CHARACTERS",
  "NEAR_COPY",
  "UNREAD_CONTENT",
  "MAY_SWAY_JUDGE",
  "JUDGE_DISAGREES",
  "JUDGE_FAILED",
  "TOO_LONG_FOR_JUDGE",
] as const;
export type Flag = (typeof FLAGS)[number];

/** UTF-16 indexes into the text as it was given; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Span extends Range {
  contribution: number;
}

export interface FeatureContribution {
  name: string;
  value: number;
  contribution: number;
}

/** `baseline` and the contributions of all spans and features add up to a raw score. */
export interface Attribution {
  baseline: number;
  spans: Span[];
  features: FeatureContribution[];
}

/** Where a network looked. This is attention, not cause. */
export interface AttentionWeight extends Range {
  weight: number;
}

/** What is known of one rubric item in one answer. */
export interface Verdict {
  /** That a point is met. For a criterion, the share of its range that the answer should earn. */
  probability: number;
  /** The passage that shows it. */
  evidence: Range | null;
  /** Given by a member whose verdicts have been measured. */
  isSure?: boolean;
  contradicted?: boolean;
}

export interface KeyPointMatch {
  id: string;
  /** The position in the question's key points. */
  index: number;
  text: string;
  met: boolean;
  /** From 0 to 1. */
  strength: number;
  /** Whether verdicts this strong are right often enough to show to a student. */
  isSure: boolean;
  /** Whether the answer says the opposite. */
  contradicted: boolean;
  /** The passage that meets or contradicts it. */
  evidence: Range | null;
}

/** One of the question's wrong ideas, where an answer states it. */
export interface WrongIdeaMatch {
  /** The position in the question's wrong ideas. */
  index: number;
  text: string;
  evidence: Range;
}

export interface WritingNote extends Range {
  kind: "SPELLING" | "GRAMMAR";
  message: string;
  suggestions: string[];
}

export interface SimilarExample {
  /** The example's own id, else its 1-based position among the training examples. */
  id: string;
  score: number;
  similarity: number;
}

export interface CriterionScore {
  id: string;
  name: string;
  score: number;
  rawScore: number;
}

export interface Explanation extends Attribution {
  /** The spans, summed by sentence. */
  sentences: Span[];
  attention: AttentionWeight[];
  /** A point on which no member gave a verdict is left out. */
  keyPoints: KeyPointMatch[];
  /** The same for the question's deductions, if it has any. `met` says that the fault is there. */
  deductions?: KeyPointMatch[];
  wrongIdeas: WrongIdeaMatch[];
  /** The passages that raised `CONCERN`, `ADDRESSES_MARKER` or `CONTRADICTS`. */
  flagged: (Range & { flag: Flag })[];
  /**
   * `verdict` is there if a member gave one, and does not move the score. Unless it `isLearned`
   * from marks by criterion, a criterion's score is only its share of the whole.
   */
  criteria: (CriterionScore & Attribution & { verdict?: Verdict; isLearned?: boolean })[];
  notes: WritingNote[];
  similarExamples: SimilarExample[];
  /** Plain sentences for the student, which give away no reference answer or key point. */
  summary: string;
  /** Feedback that the judge wrote, and that no person has checked. */
  feedbackDraft?: string;
}

export interface Prediction {
  /** The step of the scale that `rawScore` maps to. */
  score: number;
  /** The continuous estimate in the scale's units. It may pass the scale's ends. */
  rawScore: number;
  /** The chance that the instructor would give this score, or one within a tenth of the scale. */
  confidence: number;
  needsReview: boolean;
  flags: Flag[];
  criteria: CriterionScore[];
  /** By id, whether it has each key point and deduction. Only a model that learned them gives this. */
  points?: Record<string, boolean>;
}

export interface ExplainedPrediction extends Prediction {
  explanation: Explanation;
}
