import type { StaffStateFragment, SubmissionState } from "../generated/graphql.js";
import { formatScore } from "../text/format.js";

/** What each state means to an instructor. */
const SUBMISSION_STATES: Record<SubmissionState, string> = {
  RECEIVED: "Being scored",
  WAITING: "Waiting",
  HELD: "Held until the due date",
  EXCUSED: "Excused",
  GRADED: "Graded",
  WITHDRAWN: "Withdrawn",
};

/** For a submission that has no grade out. */
export function describeState({ state, draft, heldGrade, replaced }: StaffStateFragment): string {
  if (replaced && state === "WITHDRAWN") return "Replaced by newer work";
  const name = draft ? "Draft" : SUBMISSION_STATES[state];
  return heldGrade ? `${name}: ${formatScore(heldGrade.points, heldGrade.maxPoints)}` : name;
}
