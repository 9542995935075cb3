import { type RefObject, useEffect, useState } from "react";
import { selectedRange } from "../text/selected-range.js";
import type { Passage } from "./mark-values.js";

/** The passage of the answer in `holder` that the marker has selected, and a way to let it go. */
export function useSelectedPassage(holder: RefObject<HTMLElement | null>) {
  const [passage, setPassage] = useState<Passage | null>(null);
  useEffect(() => {
    const read = () => setPassage(holder.current && selectedRange(holder.current));
    document.addEventListener("selectionchange", read);
    return () => document.removeEventListener("selectionchange", read);
  }, [holder]);

  function take(): Passage | null {
    // The event may not have come yet.
    const taken = holder.current && selectedRange(holder.current);
    if (taken) getSelection()?.removeAllRanges();
    setPassage(null);
    return taken;
  }
  return { passage, take };
}
