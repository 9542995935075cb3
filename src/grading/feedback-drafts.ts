/** The label is part of the text, so that it goes wherever the draft is copied. */
export function labelled(draft: string | null | undefined): string | null {
  return draft ? `Written by a model: ${draft}` : null;
}
