import { aliasOf } from "../access/alias.js";
import { hidesNames, standInFor } from "../access/anonymity.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { gradesInSight } from "../access/sight.js";
import { type Cell, type SpreadsheetFormat, writeSpreadsheet } from "../files/spreadsheet.js";
import { timeCellsIn } from "../files/zoned-time.js";
import { dueDateFor, isPast } from "../questions/due-date.js";
import { IN_FORCE } from "../questions/extensions.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Grade, Submission } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { labelOf } from "../teams/groups.js";
import { answerColumns, markerNames } from "./export-answers.js";
import { unansweredOf } from "./grade-parts.js";
import { type OtherGrade, otherGradeOf } from "./other-grade.js";
import { heldGrades } from "./posting/held-grades.js";
import { AS_GIVEN, AS_SUGGESTION } from "./suggestions.js";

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
const CONTEXT_HEADINGS = ["Note", "Time zone", "Sections and groups", "Held points"];
const ABSENCES = {
  ZERO: "Handed in nothing, and was given a zero.",
  EXCUSED: "Handed in nothing, and was excused.",
};

interface ExportRequest {
  format: SpreadsheetFormat;
  hideNames: boolean;
  timeZone: string;
}

/** One row for each submission. A score appears once it is settled, or a person has given it. */
export async function exportGrades(
  app: Needs<"db" | "settings" | "now">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  { format, timeZone, ...request }: ExportRequest,
): Promise<Uint8Array> {
  const { id: assignmentId, courseId, questions } = assignment;
  const timeCell = timeCellsIn(timeZone, format);
  const isAnonymous = hidesNames(principal, assignment);
  const hideNames = request.hideNames || isAnonymous;
  const columns = answerColumns(questions, await markerNames(app, assignmentId));
  const rows: Cell[][] = [];
  for (let after = ""; ;) {
    const submissions = await app.db.submission.findMany({
      where: { assignmentId, id: { gt: after }, ...IN_FORCE, ...gradesInSight(principal) },
      orderBy: { id: "asc" },
      take: PAGE,
      include: {
        student: {
          include: {
            extensions: { where: { assignmentId } },
            groups: { where: { group: { courseId: courseId ?? "" } }, include: { group: true } },
          },
        },
        grade: true,
        deliveries: { orderBy: { id: "asc" } },
        answers: { include: { mark: AS_GIVEN, prediction: AS_SUGGESTION } },
      },
    });
    const last = submissions.at(-1);
    if (!last) break;
    after = last.id;
    const allHeld = await heldGrades(
      app,
      submissions.map(({ id }) => id),
    );
    for (const { student, grade, answers, deliveries, ...submission } of submissions) {
      const { absence, submittedAt } = submission;
      const held = allHeld.find(({ submissionId }) => submissionId === submission.id);
      const { summary, detail } = columns.cellsOf(answers, Boolean(grade ?? held));
      const other = otherGradeOf(submission, deliveries);
      const alias = aliasOf((isAnonymous ? standInFor(app, submission) : student).id);
      const groups = student.groups.map(({ group }) => labelOf(group)).sort();
      rows.push([
        hideNames ? alias : student.name,
        hideNames ? null : student.externalId,
        submission.attempt,
        absence ? null : timeCell(submittedAt),
        !absence && isPast(dueDateFor(assignment, student.extensions[0] ?? null), submittedAt),
        submission.state,
        submission.countedGradeId !== null,
        other?.kept ? other.points : (grade?.points ?? null),
        (grade ?? held)?.maxPoints ?? null,
        ...summary,
        noteOn(submission, grade ?? held, other, questions),
        timeZone,
        hideNames ? null : groups.join(", ") || null,
        held?.points ?? null,
        ...detail,
      ]);
    }
  }
  await audit(app.db, {
    ...doneBy(principal, assignmentId),
    action: "GRADES_EXPORTED",
    detail: { format, hideNames, submissions: rows.length },
  });
  const { summary, detail } = columns.headings;
  const headings = [...SUBMISSION_HEADINGS, ...summary, ...CONTEXT_HEADINGS, ...detail];
  return writeSpreadsheet(format, headings, rows);
}

/** Why a row's points are not simply the sum of its answers'. */
function noteOn(
  { absence }: Submission,
  grade: Grade | undefined,
  other: OtherGrade | null,
  questions: { id: string }[],
): Cell {
  const unanswered = (grade ? unansweredOf(grade) : []).map(({ questionId, excused }) => {
    const number = questions.findIndex(({ id }) => id === questionId) + 1;
    return excused
      ? `Excused from question ${number}.`
      : `Invited to answer question ${number}, which has no points yet.`;
  });
  const gradebook = other?.kept
    ? `The gradebook's grade was kept, in place of Comarker's ${grade?.points ?? "none"}.`
    : `The gradebook holds another grade${other?.points == null ? "" : `: ${other.points}`}.`;
  const notes = [absence && ABSENCES[absence], other && gradebook, ...unanswered];
  return notes.filter(Boolean).join(" ") || null;
}
