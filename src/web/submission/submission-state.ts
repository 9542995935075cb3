import type { SubmissionState } from "../generated/graphql.js";

/** What each state means to an instructor. */
export const SUBMISSION_STATES: Record<SubmissionState, string> = {
  RECEIVED: "Being scored",
  WAITING: "Waiting",
  HELD: "Held until the due date",
  EXCUSED: "Excused",
  GRADED: "Graded",
  WITHDRAWN: "Withdrawn",
};
