import { useRef } from "react";
import { oneLine } from "../../markup/plain-text.js";
import { announce } from "../ui/announcer.js";
import type { MarkValues } from "./mark-values.js";
import type { Point } from "./rubric-parts.js";
import { PAUSE_MS } from "./typed-scores.js";

/** The key of each of the first ten points. */
export const keyOfPoint = (place: number) => (place < 10 ? String((place + 1) % 10) : undefined);

interface Actions {
  /** Gives whether the point is then ticked. */
  toggle: (id: string) => boolean;
  restore: (values: MarkValues) => void;
  /** The next save should be asked about. */
  doubt: (why: string) => void;
}

/** Lets the number keys tick and untick points. */
export function usePointKeys(points: Point[], values: MarkValues, actions: Actions) {
  const burst = useRef<{ keys: string; before: MarkValues; at: number }>(null);

  return {
    score(key: string, { timeStamp: at }: KeyboardEvent): boolean {
      const begun = burst.current && at - burst.current.at <= PAUSE_MS ? burst.current : null;
      if (!/^\d$/.test(key) && !begun) return false;
      burst.current = { keys: (begun?.keys ?? "") + key, before: begun?.before ?? values, at };
      const point = points.find((_, place) => keyOfPoint(place) === key);
      if (point) {
        announce(`${actions.toggle(point.id) ? "Ticked" : "Unticked"}: ${oneLine(point.text)}`);
      } else if (key !== " ") {
        actions.doubt(`“${key}” is no item’s key. Numbers tick items here, and are not the score.`);
      }
      return false;
    },
    /** "1 point off" and "2nd" are words. Since "13good" may not be, the marker is asked to look. */
    retract(at: number): string {
      const last = burst.current;
      burst.current = null;
      if (!last || at - last.at > PAUSE_MS) return "";
      actions.restore(last.before);
      actions.doubt(`“${last.keys.trim()}” went into the comment, and ticked nothing.`);
      return last.keys;
    },
  };
}
