// The file that takes an upload's grades back. A blank cell would erase, so it has only graded rows.
import { commentAsHtml } from "../../lti/coursework/moodle/fields.js";
import { hidesNames } from "../access/anonymity.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { type Cell, csvLines } from "../files/csv.js";
import { partsOf } from "../grading/grade-parts.js";
import { gradebookComments } from "../grading/gradebook-comments.js";
import { GIVEN_OUTSIDE } from "../intake/outside-marks.js";
import { isHolding } from "../questions/due-date.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Grade } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { type Layout, layoutOf, originSchema, rounded } from "./layout.js";

/** In the other system's points, where the sheet said what they are. */
function pointsIn({ maxima }: Layout, grade: Grade): Map<string, number> {
  return new Map(
    partsOf(grade).map(({ questionId, score, maxScore, maxPoints }) => [
      questionId,
      (score / maxScore) * (maxima[questionId] ?? maxPoints),
    ]),
  );
}

function columnsFor({ title, questions }: AssignmentWithQuestions, layout: Layout) {
  const each = questions.length > 1 ? questions : [];
  type Row = { total: number; points: Map<string, number>; comment: string };
  const formats: Record<Layout["format"], [string[], (row: Row) => Cell[]]> = {
    MOODLE_WORKSHEET: [
      ["Grade", "Feedback comments"],
      ({ total, comment }) => [total, commentAsHtml(comment)],
    ],
    CANVAS_GRADEBOOK: [[layout.column ?? title], ({ total }) => [total]],
    TABLE: [
      [...each.map((_, place) => `Question ${place + 1}`), "Grade", "Feedback"],
      ({ total, points, comment }) => [
        ...each.map(({ id }) => rounded(points.get(id) ?? 0)),
        total,
        comment,
      ],
    ],
  };
  return formats[layout.format];
}

export async function returnFile(
  app: Needs<"db" | "now">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
): Promise<{ bytes: Uint8Array; graded: number; waiting: number }> {
  const { id: assignmentId, questions } = assignment;
  const layout = layoutOf(assignment);
  if (!layout)
    throw new AppError("CONFLICT", "This assignment's work did not come from an upload.");
  if (hidesNames(principal, assignment)) {
    throw new AppError(
      "FORBIDDEN",
      'This file says whose each grade is. Turn "Mark anonymously" off first.',
    );
  }
  const current = await app.db.submission.findMany({
    where: { assignmentId, source: "FILE", replaced: false },
    include: {
      grade: true,
      answers: { select: { mark: { select: { id: true, markedBy: true } } } },
    },
    orderBy: { id: "asc" },
  });
  // What was marked there stays as it is there.
  const ours = current
    .map((submission) => ({ ...submission, origin: originSchema.parse(submission.origin) }))
    .filter(
      ({ answers, origin: { rows, outdatedMarks } }) =>
        rows.length > 0 &&
        answers.some(
          ({ mark }) =>
            mark?.markedBy !== GIVEN_OUTSIDE &&
            (!outdatedMarks || (mark && !outdatedMarks.includes(mark.id))),
        ),
    );
  const grades = ours.flatMap(({ grade }) => grade ?? []);
  const now = app.now();
  const comments = await gradebookComments(
    app.db,
    grades,
    questions,
    isHolding(assignment, "REASONS", now),
    now,
  );
  const [headings, cellsOf] = columnsFor(assignment, layout);
  const returned: Record<string, number> = {};
  const rows = ours.flatMap(({ id, grade, origin }) => {
    if (!grade) return [];
    const { rows: students, otherPoints = 0, adjustment = 0 } = origin;
    const points = pointsIn(layout, grade);
    const total = rounded(
      [...points.values()].reduce((sum, each) => sum + each, otherPoints + adjustment),
    );
    returned[id] = rounded(total - otherPoints);
    const marks = cellsOf({ total, points, comment: comments.get(grade.id) ?? "" });
    return students.map((cells) => [...cells, ...marks]);
  });
  // A later sheet that shows one of these grades shows ours, which a correction may replace.
  await app.db.$executeRaw`
    UPDATE "Submission"
    SET origin = jsonb_set(origin, '{knownGrades}', COALESCE(origin->'knownGrades', '[]') || sent.value)
    FROM jsonb_each(${JSON.stringify(returned)}::jsonb) AS sent
    WHERE id::text = sent.key AND "assignmentId" = ${assignmentId}
      AND NOT COALESCE(origin->'knownGrades', '[]') @> sent.value`;
  const detail = { rows: rows.length };
  await audit(app.db, { ...doneBy(principal, assignmentId), action: "GRADES_EXPORTED", detail });
  // Excel needs the byte-order mark, and both LMSs' own exports begin with one.
  const bytes = Buffer.from(
    `\ufeff${csvLines([[...layout.headings, ...headings], ...rows], "\r\n")}`,
  );
  return { bytes, graded: grades.length, waiting: ours.length - grades.length };
}
