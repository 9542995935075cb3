const LABEL = "Written by a model:";

/** The label is part of the text, so that it goes wherever the draft is copied. */
export function labelled(draft: string | null | undefined): string | null {
  return draft ? `${LABEL} ${draft}` : null;
}

/** What a marker wrote themselves. A draft is one line, and speaks of one student's answer. */
export function withoutDrafts(comment: string): string {
  return comment.replace(new RegExp(`${LABEL}.*\\n?`, "g"), "").trim();
}
