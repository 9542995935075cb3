import type { CountedAttempt, SubmissionState } from "../runtime/db/generated/client.js";

interface Points {
  points: number;
  maxPoints: number;
}

/** Loads an attempt with what the rule reads. */
export const FOR_COUNTING = { grade: true, grades: { orderBy: { id: "desc" }, take: 1 } } as const;

interface Attempt {
  attempt: number;
  state: SubmissionState;
  grade: Points | null;
  /** The latest first. */
  grades: Points[];
}

/**
 * Which of one student's attempts the gradebook shows. A grade stays until a later one is out.
 * One that is withdrawn keeps its place, so the gradebook shows none, and not another attempt's.
 */
export function countedAttempt<T extends Attempt>(
  rule: CountedAttempt,
  attempts: T[],
): T | undefined {
  // A zero for handing in nothing has a grade only while there is no other attempt.
  const zero = attempts.find(({ attempt, grade }) => attempt === 0 && grade);
  if (zero) return zero;
  const gradeOf = ({ state, grade, grades }: Attempt) =>
    state === "WITHDRAWN" ? grades[0] : grade;
  const graded = attempts
    .filter((each) => each.attempt > 0 && gradeOf(each))
    .sort((a, b) => a.attempt - b.attempt);
  const share = (attempt: Attempt) => {
    const grade = gradeOf(attempt);
    return grade?.maxPoints ? grade.points / grade.maxPoints : 0;
  };
  const counted = {
    FIRST: graded.find(({ attempt }) => attempt === 1),
    LATEST: graded.at(-1),
    BEST: graded.toSorted((a, b) => share(b) - share(a))[0],
  }[rule];
  return counted?.grade ? counted : undefined;
}
