import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { convert, type GivenScore } from "../questions/conversion.js";
import { tidy } from "../questions/scale.js";
import { totalPoints, type Worth } from "../questions/versions.js";
import type { Answer, Grade, Submission } from "../runtime/db/generated/client.js";
import { suggestedScore, type Suggested } from "./suggestions.js";

const gradePart = z.object({
  answerId: z.string(),
  questionId: z.string(),
  /** The version of the question that the numbers are on. */
  versionId: z.string(),
  score: z.number(),
  maxScore: z.number(),
  points: z.number(),
  maxPoints: z.number(),
  /** Null when the model gave the score. */
  markId: z.string().nullable(),
  /** The prediction that gave the score, or that the mark agreed with. */
  predictionId: z.string().nullable(),
});

/** One answer's share of a grade, fixed at the moment of release. */
export type GradePart = z.infer<typeof gradePart>;

export function partsOf(grade: Pick<Grade, "parts">): GradePart[] {
  return z.array(gradePart).parse(grade.parts);
}

interface SettledAnswer {
  id: string;
  questionId: string;
  mark: (GivenScore & { id: string }) | null;
  prediction: (Suggested & { id: string }) | null;
}

/** An instructor's mark always wins over the prediction. */
export function partFor(question: Worth, { id, mark, prediction }: SettledAnswer): GradePart {
  const { current } = question;
  const suggested = prediction && convert(suggestedScore(prediction), current).score;
  const score = mark ? convert(mark, current).score : suggested;
  if (score === null)
    throw new Error("An answer with neither a mark nor a prediction was settled.");
  return {
    answerId: id,
    questionId: question.id,
    versionId: current.id,
    score,
    maxScore: current.scaleMax,
    points: tidy((score / current.scaleMax) * current.points),
    maxPoints: current.points,
    markId: mark?.id ?? null,
    predictionId: prediction && suggested === score ? prediction.id : null,
  };
}

const unansweredPart = z.object({
  questionId: z.string(),
  excused: z.boolean(),
  points: z.number(),
  maxPoints: z.number(),
});

/** The share of a question that was added after the attempt. */
export type UnansweredPart = z.infer<typeof unansweredPart>;

export function unansweredOf(grade: Pick<Grade, "unanswered">): UnansweredPart[] {
  return z.array(unansweredPart).parse(grade.unanswered);
}

interface Points {
  points: number;
  maxPoints: number;
}

export interface Reckoning extends Points {
  parts: GradePart[];
  unanswered: UnansweredPart[];
}

/** An answer that was added to a graded attempt earns nothing until it is settled, and the grade stands. */
export function countingTowards<Added extends Pick<Answer, "state" | "addedLater">>(
  grade: object | null,
  answers: Added[],
): Added[] {
  const waits = ({ state }: Added) => state === "RECEIVED" || state === "WAITING";
  return answers.filter((answer) => !(grade && answer.addedLater && waits(answer)));
}

/**
 * Every grade of an assignment is out of the same total. A student who is excused from a question
 * earns on it the share that they earned on the rest. One who is invited earns nothing until they answer.
 */
export function reckon(questions: Worth[], answers: SettledAnswer[]): Reckoning {
  const parts = questions.flatMap((question) =>
    answers
      .filter(({ questionId }) => questionId === question.id)
      .map((answer) => partFor(question, answer)),
  );
  const missing = questions
    .filter(({ id }) => !parts.some(({ questionId }) => questionId === id))
    .map(({ id, earlierWork, current }) => ({
      questionId: id,
      excused: earlierWork !== "INVITED",
      points: 0,
      maxPoints: current.points,
    }));
  const rest = totalOf([...parts, ...missing.filter(({ excused }) => !excused)]);
  const share = rest.maxPoints > 0 ? rest.points / rest.maxPoints : 0;
  const unanswered = missing.map((part) =>
    part.excused ? { ...part, points: tidy(share * part.maxPoints) } : part,
  );
  return { parts, unanswered, ...totalOf([...parts, ...unanswered]) };
}

/** What settled answers come to, or a zero for handing in nothing. */
export function gradeDue(
  questions: Worth[],
  { absence }: Pick<Submission, "absence">,
  answers: SettledAnswer[],
): Reckoning {
  if (absence === null) return reckon(questions, answers);
  return { parts: [], unanswered: [], points: 0, maxPoints: totalPoints(questions) };
}

function sameIn(a: GradePart[], b: GradePart[], read: (part: GradePart) => unknown): boolean {
  const byAnswer = (parts: GradePart[]) =>
    new Map(parts.map((part) => [part.answerId, read(part)]));
  return isDeepStrictEqual(byAnswer(a), byAnswer(b));
}

/** Whether a grade rests on the same marks and predictions. */
export function sameSources(grade: Grade, { parts }: Reckoning): boolean {
  return sameIn(partsOf(grade), parts, ({ markId, predictionId }) => markId ?? predictionId);
}

export function sameNumbers(grade: Grade, { parts, unanswered, maxPoints }: Reckoning): boolean {
  return (
    grade.maxPoints === maxPoints &&
    isDeepStrictEqual(unansweredOf(grade), unanswered) &&
    sameIn(partsOf(grade), parts, (part) => [
      part.score,
      part.maxScore,
      part.points,
      part.maxPoints,
    ])
  );
}

function totalOf(parts: Points[]): Points {
  const sum = (field: keyof Points) => tidy(parts.reduce((total, part) => total + part[field], 0));
  return { points: sum("points"), maxPoints: sum("maxPoints") };
}
