// Reads number keys as a person means them. What cannot be a score is kept as it was typed, so that
// the form refuses it: a slip must never turn into another score.
import type { Scale } from "../../../models/question.js";
import { stepsOf } from "../../../models/scale.js";
import { isStep } from "./rubric-parts.js";

/** Digits that come closer together than this may belong to one number. */
export const PAUSE_MS = 1000;

export interface Typing {
  scores: string[];
  /** The part that the keys are filling, which is past the last when a rubric is full. */
  part: number;
  /** Whether that part holds a number that is being typed, which the next key may extend. */
  open: boolean;
}

function beginsAStep(scale: Scale, typed: string): boolean {
  return stepsOf(scale).some((step) => String(step).startsWith(typed));
}

/** Ends the number that is being typed, as a space does. On a rubric the next part follows. */
export function endNumber(scales: Scale[], typing: Typing): Typing {
  const { scores, part, open } = typing;
  const scale = scales[part];
  const movesOn = open && scales.length > 1 && scale && isStep(scale, scores[part] ?? "");
  return { scores, part: movesOn ? part + 1 : part, open: false };
}

/** `key` is a digit, a decimal mark, or a sign that no score has. */
export function typeKey(scales: Scale[], typing: Typing, key: string, paused: boolean): Typing {
  const { scores, part, open } = typing;
  const [scale, typed] = [scales[part], scores[part] ?? ""];
  if (!scale) {
    // Every criterion has a score, so one of the keys was a slip, and nobody can say which.
    const last = scales.length - 1;
    return { scores: scores.with(last, `${scores[last] ?? ""} ${key}`), part: last, open: true };
  }
  const isDigit = /\d/.test(key);
  const write = (text: string) => ({ scores: scores.with(part, text), part, open: true });
  const isMark = key === "." || key === ",";
  if (!open || (paused && !isDigit && !isMark)) return write(isMark ? "0." : key);
  if (!isDigit) return write(typed + (isMark ? "." : key));

  const isLast = part === scales.length - 1;
  const canEnd = !isLast && isStep(scale, typed) && !beginsAStep(scale, typed + key);
  if (/\D$/.test(typed) || !(paused || canEnd)) return write(typed + key);
  return typeKey(scales, endNumber(scales, typing), key, false);
}

/** Clears the latest score. */
export function eraseScore(scales: Scale[], { scores, part }: Typing): Typing {
  const latest = Math.min(scores[part] ? part : Math.max(0, part - 1), scales.length - 1);
  return { scores: scores.with(latest, ""), part: latest, open: false };
}
