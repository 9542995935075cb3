import { useRef, type RefObject } from "react";
import { announce } from "../ui/announcer.js";
import type { Part } from "./rubric-parts.js";
import { endNumber, eraseScore, PAUSE_MS, typeKey } from "./typed-scores.js";

const AT_START = { part: 0, open: false, at: 0 };

/** Keys that came with no pause between them, and what they began from. */
interface Burst {
  keys: string;
  scores: string[];
  part: number;
  wereSuggested: boolean;
}

const isField = (element: unknown): element is HTMLInputElement =>
  element instanceof HTMLInputElement && element.isConnected && element.type === "text";

/** Lets the number keys fill a form's scores. A field that the marker has gone into is edited as any is. */
export function useScoreKeys(
  form: RefObject<HTMLFormElement | null>,
  parts: Part[],
  scores: string[],
  /** Whether those scores are only the suggestion, which the first digits are meant to replace. */
  areSuggested: boolean,
  onChange: (scores: string[], part: number) => void,
) {
  const place = useRef(AT_START);
  const burst = useRef<Burst>(null);
  const scales = parts.map(({ scale }) => scale);

  function score(key: string, { target, timeStamp }: KeyboardEvent): boolean {
    const field = isField(target);
    const focused = Number((target as Element).closest<HTMLElement>("[data-part]")?.dataset.part);
    if (field && key !== " ") return true;

    const { part, open, at } = field ? { part: focused, open: true, at: 0 } : place.current;
    const paused = timeStamp - at > PAUSE_MS;
    const before = { scores, part, open };
    const after =
      key === "Backspace"
        ? eraseScore(scales, before)
        : key === " "
          ? endNumber(scales, before)
          : typeKey(scales, before, key, paused);
    const begun = (!paused && burst.current) || {
      keys: "",
      scores,
      part,
      wereSuggested: areSuggested,
    };
    burst.current = key === "Backspace" ? null : { ...begun, keys: begun.keys + key };
    place.current = { part: after.part, open: after.open, at: timeStamp };
    onChange(after.scores, after.part);

    if (field) form.current?.focus();
    const reached = parts[after.part];
    if (reached) announce(`${reached.name}: ${after.scores[after.part] ?? ""}`);
    return false;
  }

  /** "1 point off" and, over an earlier score, "2nd" are words. "3good" is a score and a comment. */
  function retract(at: number): string {
    const last = burst.current;
    burst.current = null;
    if (!last || at - place.current.at > PAUSE_MS) return "";
    const overwrote =
      !last.wereSuggested &&
      last.scores.some((score, part) => score !== "" && score !== scores[part]);
    if (!overwrote && !last.keys.endsWith(" ")) return "";
    place.current = { ...AT_START, part: last.part };
    onChange(last.scores, last.part);
    return last.keys.trimStart();
  }

  return {
    score,
    retract,
    /** After scores were set some other way, a digit begins a new number: in `part`, or the first. */
    restart: (part = 0) => {
      place.current = { ...AT_START, part };
      burst.current = null;
    },
    leaveField: () => {
      if (isField(document.activeElement)) form.current?.focus();
    },
  };
}
