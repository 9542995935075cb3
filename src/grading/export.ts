import { aliasOf } from "../access/alias.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { type Cell, writeSpreadsheet } from "../files/spreadsheet.js";
import { convert } from "../questions/conversion.js";
import { dueDateFor, isPast } from "../questions/due-date.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Grade } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { unansweredOf } from "./grade-parts.js";
import { type OtherGrade, otherGradeOf } from "./other-grade.js";
import { AS_GIVEN, AS_SUGGESTION, suggestedScore } from "./suggestions.js";

const PAGE = 500;
const SUBMISSION_HEADINGS = [
  "Student",
  "Student id",
  "Attempt",
  "Submitted",
  "Late",
  "State",
  "Counts",
  "Points",
  "Out of",
];
const ANSWER_HEADINGS = ["Answer", "Score", "Given by", "Comment"];

/** One row for each submission. A score appears once it is released, or a person has given it. */
export async function exportGrades(
  app: Needs<"db">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  { format, hideNames }: { format: "csv" | "xlsx"; hideNames: boolean },
): Promise<Uint8Array> {
  const { id: assignmentId, questions } = assignment;
  const rows: Cell[][] = [];
  for (let after = ""; ;) {
    const submissions = await app.db.submission.findMany({
      where: { assignmentId, id: { gt: after } },
      orderBy: { id: "asc" },
      take: PAGE,
      include: {
        student: { include: { extensions: { where: { assignmentId } } } },
        grade: true,
        deliveries: { orderBy: { id: "asc" } },
        answers: { include: { mark: AS_GIVEN, prediction: AS_SUGGESTION } },
      },
    });
    const last = submissions.at(-1);
    if (!last) break;
    after = last.id;
    for (const { student, grade, answers, deliveries, ...submission } of submissions) {
      const answerCells = questions.flatMap((question) => {
        const {
          text = null,
          mark = null,
          prediction = null,
        } = answers.find(({ questionId }) => questionId === question.id) ?? {};
        const given = mark ?? (grade && prediction && suggestedScore(prediction));
        const score = given && convert(given, question.current).score;
        const giver = mark ? "person" : "model";
        return [text, score, score === null ? null : giver, mark?.comment ?? null];
      });
      const other = otherGradeOf(submission, deliveries);
      rows.push([
        hideNames ? aliasOf(student.id) : student.name,
        hideNames ? null : student.externalId,
        submission.attempt,
        submission.submittedAt,
        isPast(dueDateFor(assignment, student.extensions[0] ?? null), submission.submittedAt),
        submission.state,
        submission.countedGradeId !== null,
        other?.kept ? other.points : (grade?.points ?? null),
        grade?.maxPoints ?? null,
        ...answerCells,
        noteOn(grade, other, questions),
      ]);
    }
  }
  await audit(app.db, {
    ...doneBy(principal, assignmentId),
    action: "GRADES_EXPORTED",
    detail: { format, hideNames, submissions: rows.length },
  });
  const answerHeadings = questions.flatMap((_, index) =>
    ANSWER_HEADINGS.map((heading) => (questions.length > 1 ? `${heading} ${index + 1}` : heading)),
  );
  return writeSpreadsheet(format, [...SUBMISSION_HEADINGS, ...answerHeadings, "Note"], rows);
}

/** Why a row's points are not simply the sum of its answers'. */
function noteOn(grade: Grade | null, other: OtherGrade | null, questions: { id: string }[]): Cell {
  const unanswered = (grade ? unansweredOf(grade) : []).map(({ questionId, excused }) => {
    const number = questions.findIndex(({ id }) => id === questionId) + 1;
    return excused
      ? `Excused from question ${number}.`
      : `Invited to answer question ${number}, which has no points yet.`;
  });
  const gradebook = other?.kept
    ? `The gradebook's grade was kept, in place of Comarker's ${grade?.points ?? "none"}.`
    : `The gradebook holds another grade${other?.points == null ? "" : `: ${other.points}`}.`;
  return [...(other ? [gradebook] : []), ...unanswered].join(" ") || null;
}
