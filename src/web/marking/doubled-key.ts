import { useRef } from "react";

/** Nobody reads an answer in less, and a key that bounces or a double click takes no more. */
const LEAST_READING_MS = 350;

export const TOO_SOON =
  "That key came before you could have read this, so it may have been a slip.";

export function useDoubledKey() {
  const movedAt = useRef(-Infinity);
  return {
    noteMove: () => void (movedAt.current = performance.now()),
    isTooSoon: () => performance.now() - movedAt.current < LEAST_READING_MS,
  };
}
