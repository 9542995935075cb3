import { useRef } from "react";

/** Nobody reads an answer in less, and a key that bounces or a double click takes no more. */
const LEAST_READING_MS = 350;

export const TOO_SOON = "That came right after the last save, so it may have been a slip.";

export function useDoubledKey() {
  const savedAt = useRef(-Infinity);
  return {
    noteSave: () => void (savedAt.current = performance.now()),
    isTooSoon: () => performance.now() - savedAt.current < LEAST_READING_MS,
  };
}
