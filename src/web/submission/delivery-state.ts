import type { DeliveryKind, DeliveryState, DeliveryStatusFragment } from "../generated/graphql.js";
import type { Tone } from "../ui/notice.js";

export const DELIVERY_PROBLEMS: DeliveryState[] = ["RETRYING", "FAILED", "CONFLICT"];

interface Description {
  name: string;
  tone: Tone;
}

const ONCE_DELIVERED: Record<DeliveryKind, Description> = {
  GRADE: { name: "In the gradebook", tone: "good" },
  SUBMITTED: { name: "Shown as submitted", tone: "neutral" },
  WITHDRAWAL: { name: "Taken back", tone: "neutral" },
};

const OTHERWISE: Record<Exclude<DeliveryState, "DELIVERED">, Description> = {
  PENDING: { name: "Sending", tone: "neutral" },
  RETRYING: { name: "Retrying", tone: "caution" },
  FAILED: { name: "Not delivered", tone: "bad" },
  CONFLICT: { name: "Changed in the gradebook", tone: "caution" },
  KEPT_LMS_GRADE: { name: "The gradebook’s grade stands", tone: "neutral" },
  SUPERSEDED: { name: "Replaced", tone: "neutral" },
  SKIPPED: { name: "Not sent", tone: "neutral" },
};

/** Where the gradebook cannot be read, or may not show the grade, nothing is said of what it holds. */
const UNREAD: Partial<Record<`${DeliveryState} ${string}`, Description>> = {
  "CONFLICT GRADEBOOK_UNREADABLE": { name: "Check the gradebook", tone: "caution" },
  "KEPT_LMS_GRADE GRADEBOOK_UNREADABLE": { name: "Not sent", tone: "neutral" },
  "DELIVERED HELD_BY_LMS": { name: "In the LMS", tone: "good" },
  "DELIVERED NOT_IN_GRADEBOOK": { name: "On the attempt only", tone: "caution" },
  "SKIPPED MARKED_IN_LMS": { name: "Marked in the LMS", tone: "neutral" },
  "DELIVERED SENT_UNCHECKED": { name: "Sent, not checked", tone: "neutral" },
};

export function describeDelivery({ kind, state, cause }: DeliveryStatusFragment): Description {
  const usual = state === "DELIVERED" ? ONCE_DELIVERED[kind] : OTHERWISE[state];
  return UNREAD[`${state} ${cause ?? ""}`] ?? usual;
}
