import { wilsonInterval } from "../../models/evaluation/index.js";
import type { Flag } from "../../models/prediction.js";
import type { Policy as InstitutionPolicy } from "../access/policy.js";
import { readsAlike } from "../questions/versions.js";
import type { AnswerState, Assignment } from "../runtime/db/generated/client.js";
import { overlooksFault, type Suggested } from "./suggestions.js";

interface Candidate {
  confidence: number;
  needsReview: boolean;
  outdated: boolean;
  flags: string[];
  version: { contentNumber: number };
}

interface Standing {
  current: { contentNumber: number };
  releasePausedAt: Date | null;
}

type Policy = Pick<Assignment, "releasePolicy" | "confidenceThreshold">;

/** Whether an assistant's mark needs the instructor's word, as a prediction does. */
export function confirmsAssistants({ releasePolicy }: Policy): boolean {
  return releasePolicy === "AFTER_REVIEW";
}

/** For an answer that no instructor has settled. It has a mark only if an assistant gave one. */
export function stateUnder(
  policy: Policy,
  question: Standing,
  { markId, prediction }: { markId: string | null; prediction: Candidate | null },
): AnswerState {
  if (markId) return confirmsAssistants(policy) ? "WAITING" : "MARKED";
  return meetsPolicy(policy, question, prediction) ? "ACCEPTED" : "WAITING";
}

/** Whether a prediction may become a grade with no person's word. */
function meetsPolicy(
  assignment: Policy,
  question: Standing,
  prediction: Candidate | null,
): boolean {
  if (!prediction || prediction.outdated || prediction.flags.length > 0) return false;
  if (!readsAlike(prediction.version, question.current)) return false;
  switch (assignment.releasePolicy) {
    case "ALWAYS":
      // With no confidence at all, every member of the blend abstained, and the score is a placeholder.
      return prediction.confidence > 0;
    case "WHEN_CONFIDENT":
      return (
        !prediction.needsReview &&
        prediction.confidence >= assignment.confidenceThreshold &&
        question.releasePausedAt === null
      );
    case "AFTER_REVIEW":
      return false;
  }
}

/** Whether the institution lets a prediction become a grade at all, even on an instructor's word. */
export function mayStand(
  { requiresPerson, leastConfidence, judgeAllowed }: InstitutionPolicy,
  prediction: { confidence: number; model: { judge: string | null } } | null,
): boolean {
  if (requiresPerson || prediction === null) return false;
  return prediction.confidence >= leastConfidence && (judgeAllowed || !prediction.model.judge);
}

const FOR_A_PERSON: string[] = [
  "CONCERN",
  "ADDRESSES_MARKER",
  "CONTRADICTS",
  "WRONG_IDEA",
  "WRONG_VALUE",
  "KEEPS_MISTAKE",
  "MAY_SWAY_JUDGE",
  "JUDGE_FAILED",
  "TOO_LONG_FOR_JUDGE",
] satisfies Flag[];

/** Whether only a person's mark can settle it. Not even a release of flagged answers takes it along. */
export function needsAMark(answer: {
  concern: object | null;
  referredAt: Date | null;
  prediction: (Pick<Candidate, "flags"> & Suggested) | null;
}): boolean {
  if (answer.prediction && overlooksFault(answer.prediction)) return true;
  // Work that could not be read at all is not blank.
  const isUnread = ["BLANK", "UNREAD_CONTENT"].every((flag) =>
    answer.prediction?.flags.includes(flag),
  );
  return (
    isUnread ||
    answer.concern !== null ||
    answer.referredAt !== null ||
    FOR_A_PERSON.some((flag) => answer.prediction?.flags.includes(flag))
  );
}

/** Whether even the hopeful end of the blind checks' interval is below what the threshold promises. */
export function agreementFell(
  { confidenceThreshold }: Policy,
  { agreed, count }: { agreed: number; count: number },
): boolean {
  return wilsonInterval(agreed, count).high < confidenceThreshold;
}
