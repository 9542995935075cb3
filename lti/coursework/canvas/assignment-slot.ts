// submissions_api_controller.rb: one call sets the grade, then the rubric, then adds the comment.
import { asWritten, disarmMarkup } from "../../plain-text.js";
import type { Mark, Place, Slot } from "../coursework.js";
import { fingerprint, gist } from "../fingerprint.js";
import { included } from "./client.js";
import type { CanvasCourse } from "./course.js";
import {
  type CanvasAssignment,
  type CanvasSubmission,
  submissionPath,
  submissionSchema,
} from "./records.js";

/** An assignment is one question. */
export const WHOLE = "assignment";

export const isProvisional = (assignment: CanvasAssignment) =>
  assignment.moderated_grading && !assignment.grades_published;

export const scoredRows = ({ rubric }: CanvasAssignment) =>
  (rubric ?? []).filter((row) => !row.ignore_for_scoring && row.points > 0);

const rubricTop = (assignment: CanvasAssignment) =>
  scoredRows(assignment).reduce((sum, { points }) => sum + points, 0);

/** A rubric that is used for grading sets the score to its own total, whatever the points are. */
export function maximumOf(assignment: CanvasAssignment): number {
  const top = assignment.use_rubric_for_grading ? rubricTop(assignment) : 0;
  return top || (assignment.points_possible ?? 0);
}

export function versionOf({ attempt, submitted_at }: CanvasSubmission): string {
  return `${attempt ?? 0} ${submitted_at?.toISOString() ?? ""}`;
}

type Assessment = CanvasSubmission["rubric_assessment"];

/** Undefined for a rubric with nothing in it. */
function detailOf(assessment: Assessment): string | undefined {
  const rows = Object.entries(assessment)
    .filter(([, { points, comments }]) => points != null || gist(comments) !== "")
    .map(([key, { points, comments }]) => [key, points ?? null, gist(comments)].join(" "));
  return rows.length > 0 ? fingerprint(rows.sort()) : undefined;
}

/** Undefined where the rubric would contradict the grade, or would bypass the moderator. */
function assess(assignment: CanvasAssignment, mark: Mark): Assessment | undefined {
  const rows = scoredRows(assignment).map(({ id }) => {
    const { score, comment = "" } = mark.criteria[id] ?? {};
    return [id, { points: score, comments: disarmMarkup(comment) }] as const;
  });
  const total = rows.reduce((sum, [, { points }]) => sum + (points ?? NaN), 0);
  const addsUp = Math.abs(total / rubricTop(assignment) - mark.share) < 1e-4;
  return addsUp && !isProvisional(assignment) ? Object.fromEntries(rows) : undefined;
}

export function slotOf(course: CanvasCourse, assignment: CanvasAssignment, place: Place): Slot {
  const path = submissionPath(assignment, place.userId);
  const provisional = isProvisional(assignment);
  const maximum = maximumOf(assignment);
  let assessed: string[] = [];
  return {
    key: provisional ? "provisional" : "final",
    question: WHOLE,
    appendsComments: true,

    async read() {
      const include = ["submission_comments", "rubric_assessment", "provisional_grades"];
      const submission = await course.client.get(path, { include }, submissionSchema);
      // Where graders are anonymous, Canvas names no scorer, and shows a grader only their own.
      const own = submission.provisional_grades.find(
        ({ scorer_id, final }) => !final && (scorer_id ?? course.userId) === course.userId,
      );
      const comments = [
        ...included(submission.submission_comments),
        ...(own?.submission_comments ?? []),
      ];
      const detail = provisional ? undefined : detailOf(submission.rubric_assessment);
      assessed = detail ? Object.keys(submission.rubric_assessment) : [];
      const isHidden = provisional || (assignment.post_manually && !submission.posted_at);
      return {
        score: (provisional ? own?.score : submission.entered_score) ?? null,
        maximum,
        comments: comments.map(({ comment }) => asWritten(comment ?? "")),
        detail,
        isExcused: submission.excused,
        isReplaced: versionOf(submission) !== place.version,
        caveat: isHidden ? "HELD_BY_LMS" : undefined,
      };
    },

    expect(mark) {
      const assessment = assess(assignment, mark);
      return { share: mark.share, detail: (assessment && detailOf(assessment)) ?? "" };
    },

    async write(mark, comment, deadline) {
      const grade = mark ? String(Number((mark.share * maximum).toFixed(4))) : "";
      const assessment = mark && assess(assignment, mark);
      const send = (body: object) => course.client.put(path, body, deadline);
      // Emptying a rubric that is used for grading empties the grade, so it must come first.
      if (!assessment && assessed.length > 0) {
        await send({
          rubric_assessment: Object.fromEntries(assessed.map((id) => [id, { points: "" }])),
        });
      }
      await send({
        submission: { posted_grade: grade, provisional },
        prefer_points_over_scheme: true,
        rubric_assessment: assessment ?? undefined,
        comment: comment && {
          text_comment: disarmMarkup(comment),
          attempt: Number(place.attempt),
          group_comment: place.groupId !== undefined,
        },
      });
    },
  };
}
