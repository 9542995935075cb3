import type { KeyboardEvent } from "react";

export interface KeyActions {
  digit?: (digit: string) => void;
  save?: () => void;
  /** By lower-case letter. */
  letters: Record<string, () => void>;
}

/** The keys work only while the focus is within the marking page (WCAG 2.2, criterion 2.1.4). */
export function handleMarkingKey(event: KeyboardEvent, actions: KeyActions): void {
  const { key, altKey, repeat, nativeEvent } = event;
  const modified = event.ctrlKey || event.metaKey;
  const within = (selector: string) => (event.target as Element).matches(selector);
  if (nativeEvent.isComposing || altKey) return;

  if (key === "Enter") {
    if (!modified && within("textarea, button, select")) return;
    event.preventDefault();
    if (!repeat) actions.save?.();
    return;
  }
  if (modified || repeat || within("textarea, select")) return;

  const letterAction = actions.letters[key.toLowerCase()];
  if (letterAction) {
    event.preventDefault();
    letterAction();
  } else if (/^\d$/.test(key) && !within("input[type=number]")) {
    actions.digit?.(key);
  }
}
