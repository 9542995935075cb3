import type { Flag, Prediction } from "../../models/prediction.js";

export const FOR_OWN_FLAGS = { upload: { select: { unread: true } }, concern: true } as const;

interface Known {
  nearCopy: boolean;
  upload: { unread: string[] } | null;
  concern: object | null;
}

/** Adds the flags that a model cannot raise, since it sees only the text. */
export function withOwnFlags<Made extends Prediction>(
  prediction: Made,
  { nearCopy, upload, concern }: Known,
): Made {
  const flags: Flag[] = [...prediction.flags];
  if (concern && !flags.includes("CONCERN")) flags.unshift("CONCERN");
  if (nearCopy) flags.push("NEAR_COPY");
  if (upload && upload.unread.length > 0) flags.push("UNREAD_CONTENT");
  return { ...prediction, flags, needsReview: prediction.needsReview || flags.length > 0 };
}
