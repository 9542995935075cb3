import type { WritingNote } from "../prediction.js";

/** A note as one remark on its passage. */
export function describeNote({
  message,
  suggestions,
}: {
  message: WritingNote["message"];
  suggestions: readonly string[];
}): string {
  const [first] = suggestions;
  return first && !message.includes(`“${first}”`) ? `${message} Try “${first}”.` : message;
}
