import { LmsError } from "../../lms-error.js";
import type { Coursework } from "../coursework.js";
import { openAssignment } from "./assignment.js";
import { type CanvasCourse, mayGrade } from "./course.js";
import { openQuiz } from "./quiz.js";
import { assignmentSchema, type CanvasAssignment } from "./records.js";

const READABLE = ["online_text_entry", "online_upload", "online_quiz"];

function obstacleTo(assignment: CanvasAssignment): string | undefined {
  const { published, submission_types, grading_type, points_possible } = assignment;
  if (assignment.is_quiz_lti_assignment) return "Canvas lets no tool mark a New Quiz's questions.";
  if (!submission_types.some((type) => READABLE.includes(type))) {
    return "It takes neither text entry nor file uploads.";
  }
  if (!published) return "It is not published.";
  if (assignment.anonymous_submissions) return "It is an anonymous survey.";
  if (!points_possible || ["pass_fail", "not_graded"].includes(grading_type)) {
    return 'Its grade is not in points. In Canvas, give it points and change "Display Grade as".';
  }
  return undefined;
}

const kindOf = ({ quiz_id }: CanvasAssignment) => (quiz_id ? "QUIZ" : "ASSIGNMENT");

/** A Classic Quiz is known by the id of the assignment that holds its grade. */
export function canvasCoursework(course: CanvasCourse): Coursework {
  return {
    async list(userId) {
      if (userId !== course.userId || !(await mayGrade(course))) return { activities: [] };
      const assignments = await course.client.list("assignments", {}, assignmentSchema);
      const activities = assignments
        .filter((one) => one.is_quiz_lti_assignment || one.submission_types[0] !== "external_tool")
        .map(
          (one) =>
            ({
              kind: kindOf(one),
              id: one.id,
              title: one.name,
              obstacle: obstacleTo(one),
            }) as const,
        );
      return { activities };
    },

    async open({ kind, id }) {
      // Without this, the due date would be the latest that any student has.
      const query = { override_assignment_dates: "false" };
      const path = `assignments/${encodeURIComponent(id)}`;
      const assignment = await course.client.get(path, query, assignmentSchema);
      if (kindOf(assignment) !== kind) throw new LmsError("ACTIVITY_GONE", "It is another kind.");
      const { quiz_id: quizId } = assignment;
      const activity = quizId
        ? await openQuiz(course, assignment, quizId)
        : openAssignment(course, assignment);
      const obstacle = obstacleTo(assignment) ?? activity.description.obstacle;
      return { ...activity, description: { ...activity.description, obstacle } };
    },
  };
}
