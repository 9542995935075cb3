import type { SubmissionState } from "../generated/graphql.js";

/** What each state means to an instructor. */
const SUBMISSION_STATES: Record<SubmissionState, string> = {
  RECEIVED: "Being scored",
  WAITING: "Waiting",
  HELD: "Held until the due date",
  EXCUSED: "Excused",
  GRADED: "Graded",
  WITHDRAWN: "Withdrawn",
};

export function stateOf({ state, replaced }: { state: SubmissionState; replaced: boolean }) {
  return replaced && state === "WITHDRAWN" ? "Replaced by newer work" : SUBMISSION_STATES[state];
}
