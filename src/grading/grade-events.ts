import type { NewEvent } from "../events/publish.js";
import type { Grade } from "../runtime/db/generated/client.js";

/** The grade of one submission, or of one student's gradebook cell, before and after. */
export interface GradeMove {
  studentId: string;
  from: Grade | null;
  to: Grade | null;
}

/**
 * One event for each submission whose grade moved. Each says what now counts for its student, so
 * another is needed only where that changed with no grade moving, as under a new rule for attempts.
 */
export function gradeEvents(moves: GradeMove[], cells: GradeMove[]): NewEvent[] {
  const recounted = cells.filter(
    ({ studentId, from, to }) =>
      from?.id !== to?.id && !moves.some((move) => move.studentId === studentId),
  );
  const eventOf = (type: NewEvent["type"], { studentId, from, to }: GradeMove): NewEvent => ({
    type,
    submissionId: (to ?? from)?.submissionId,
    gradeId: (to ?? from)?.id,
    points: to?.points,
    maxPoints: to?.maxPoints,
    previousPoints: from?.points,
    previousMaxPoints: from?.maxPoints,
    countedPoints: cells.find((cell) => cell.studentId === studentId)?.to?.points,
  });
  return [
    ...moves.map((move) => eventOf(typeOf(move), move)),
    ...recounted.map((cell) => eventOf("COUNTED_ATTEMPT_CHANGED", cell)),
  ];
}

function typeOf({ from, to }: GradeMove): NewEvent["type"] {
  if (!to) return "GRADE_WITHDRAWN";
  return from ? "GRADE_CHANGED" : "GRADE_RELEASED";
}
