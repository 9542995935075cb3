import type { Whose } from "../access/anonymity.js";
import type { Principal } from "../access/principal.js";
import { type AssignmentWithQuestions, pickQuestion } from "../questions/lookup.js";
import { listedQuestionFields } from "../questions/question-input.js";
import { type QuestionEdit, reusedBy } from "../questions/set-questions.js";
import { endsPin, regrades, type Worth } from "../questions/versions.js";
import { LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { countingTowards, reckon } from "./grade-parts.js";
import { AS_GIVEN, AS_SUGGESTION } from "./suggestions.js";

/** Less than a gradebook shows. */
const UNSEEN_SHARE = 1e-5;

export interface MovedGrade extends Whose {
  attempt: number;
  previousPoints: number;
  previousMaxPoints: number;
  points: number;
  maxPoints: number;
}

const share = (points: number, of: number) => (of > 0 ? points / of : 0);
const shift = (grade: MovedGrade) =>
  Math.abs(
    share(grade.points, grade.maxPoints) - share(grade.previousPoints, grade.previousMaxPoints),
  );

/** The grades that these edits would replace, worked out as the regrade itself does. */
export async function previewRegrade(
  app: Needs<"db">,
  principal: Principal,
  { id: assignmentId, questions }: AssignmentWithQuestions,
  edits: QuestionEdit[] | null | undefined,
) {
  const edited: Worth[] = [];
  const unpins: string[] = [];
  for (const [place, edit] of (edits ?? []).entries()) {
    const source = edit.id == null ? undefined : pickQuestion(questions, edit.id);
    const base = source ?? (await reusedBy(app.db, principal, edit));
    const { version } = listedQuestionFields(edits ?? [], place, base);
    if (source && endsPin(source, version, edit.editKind)) unpins.push(source.id);
    edited.push({
      id: source?.id ?? `new ${place}`,
      earlierWork: edit.earlierWork ?? source?.earlierWork ?? null,
      current: { ...version, id: "unsaved" },
    });
  }
  const submissions =
    edits && regrades(questions, edited)
      ? await app.db.submission.findMany({
          where: { assignmentId, state: "GRADED" },
          orderBy: { id: "asc" },
          include: {
            grade: { select: { points: true, maxPoints: true } },
            answers: {
              select: {
                id: true,
                questionId: true,
                state: true,
                addedLater: true,
                mark: AS_GIVEN,
                prediction: AS_SUGGESTION,
              },
            },
          },
        })
      : [];
  const grades = submissions.flatMap(
    ({ studentId, absence, attempt, grade, answers }): MovedGrade[] => {
      const next = reckon(edited, countingTowards(grade, answers));
      if (!grade || (grade.points === next.points && grade.maxPoints === next.maxPoints)) return [];
      return [
        {
          assignmentId,
          studentId,
          absence,
          attempt,
          previousPoints: grade.points,
          previousMaxPoints: grade.maxPoints,
          points: next.points,
          maxPoints: next.maxPoints,
        },
      ];
    },
  );
  return {
    unpins,
    regraded: grades.length,
    moved: grades.filter((grade) => shift(grade) > UNSEEN_SHARE).length,
    grades: grades.sort((a, b) => shift(b) - shift(a)).slice(0, LIMITS.pageSize),
  };
}
