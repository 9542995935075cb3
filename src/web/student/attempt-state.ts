import type { SubmissionState } from "../generated/graphql.js";

/** What each state means to the student. */
export const ATTEMPT_STATES: Record<SubmissionState, { name: string; detail?: string }> = {
  RECEIVED: { name: "Received", detail: "Your answer is stored, and is being read." },
  WAITING: {
    name: "Waiting for your instructor",
    detail:
      "Your answer is stored, so you can leave. The grade will appear here and in the gradebook.",
  },
  HELD: { name: "Marked", detail: "Your grade will be shown after the due date." },
  EXCUSED: { name: "Excused" },
  GRADED: { name: "Graded" },
  WITHDRAWN: {
    name: "Waiting for your instructor",
    detail: "Your instructor took back the grade to look at it again.",
  },
};
