// Canvas's JSON: lib/api/v1/assignment.rb and submission.rb.
import { z } from "zod";
import { id } from "../../fields.js";
import type { CanvasCourse } from "./course.js";

const text = z.string().nullish();
const flag = z.boolean().nullish().transform(Boolean);
const time = z.iso
  .datetime({ offset: true })
  .nullish()
  .transform((given) => (given ? new Date(given) : null));
const described = { id, points: z.number(), description: text, long_description: text };

export const assignmentSchema = z.object({
  id,
  name: z.string(),
  description: text,
  due_at: time,
  points_possible: z.number().nullish(),
  grading_type: z.string(),
  submission_types: z.array(z.string()),
  published: flag,
  quiz_id: id.nullish(),
  is_quiz_lti_assignment: flag,
  anonymous_submissions: flag,
  anonymize_students: flag,
  post_manually: flag,
  moderated_grading: flag,
  grades_published: flag,
  group_category_id: id.nullish(),
  grade_group_students_individually: flag,
  use_rubric_for_grading: flag,
  rubric: z
    .array(
      z.object({ ...described, ignore_for_scoring: flag, ratings: z.array(z.object(described)) }),
    )
    .nullish(),
});
export type CanvasAssignment = z.infer<typeof assignmentSchema>;

const comments = z.array(
  z.object({
    comment: text,
    author_id: id.nullish(),
    attempt: z.number().nullish(),
    created_at: time,
  }),
);

const quizAnswer = z.object({
  question_id: id,
  text,
  points: z.number().nullish(),
  /** "undefined" until an essay is marked. */
  correct: z.unknown(),
  more_comments: text,
});
export type QuizAnswer = z.infer<typeof quizAnswer>;

export const submissionSchema = z.object({
  id,
  user_id: id,
  attempt: z.number().nullish(),
  submitted_at: time,
  cached_due_date: time,
  submission_type: text,
  body: text,
  attachments: z
    .array(z.object({ display_name: z.string(), url: z.string(), size: z.number().nullish() }))
    .default([]),
  /** Before any deduction for lateness. */
  entered_score: z.number().nullish(),
  grade_matches_current_submission: flag,
  /** Negative or missing for a grade that no person gave. */
  grader_id: id.nullish(),
  excused: flag,
  posted_at: time,
  group: z.object({ id: id.nullish() }).optional(),
  submission_comments: comments.optional(),
  rubric_assessment: z
    .record(z.string(), z.object({ points: z.number().nullish(), comments: text }))
    .default({}),
  provisional_grades: z
    .array(
      z.object({
        scorer_id: id.nullish(),
        score: z.number().nullish(),
        final: flag,
        submission_comments: comments.default([]),
      }),
    )
    .default([]),
  /** For a quiz, `id` is that of the quiz submission. An attempt under way has no list of answers. */
  submission_history: z
    .array(
      z
        .object({
          id,
          attempt: z.number().nullish(),
          submitted_at: time,
          score: z.number().nullish(),
          submission_data: z.array(quizAnswer).catch([]),
        })
        .nullable(),
    )
    .optional(),
});
export type CanvasSubmission = z.infer<typeof submissionSchema>;

export async function readSubmissions(
  { client }: CanvasCourse,
  assignment: CanvasAssignment,
  since: Date | null,
  include: string[],
): Promise<CanvasSubmission[]> {
  const query = {
    student_ids: ["all"],
    assignment_ids: [assignment.id],
    enrollment_state: "active",
    // Canvas lists every student, and this also leaves out those who have handed nothing in.
    submitted_since: (since ?? new Date(0)).toISOString().replace(/\.\d+/, ""),
    include,
  };
  return client.list("students/submissions", query, submissionSchema);
}

export const submissionPath = (assignment: CanvasAssignment, userId: string) =>
  `assignments/${assignment.id}/submissions/${userId}`;

export function postingNotes({ post_manually }: CanvasAssignment): string[] {
  return post_manually
    ? ["Its grades are posted manually. Students see the marks once you post them in Canvas."]
    : [];
}
