import { useSyncExternalStore } from "react";
import { Button } from "../ui/button.js";

function subscribe(changed: () => void) {
  document.addEventListener("fullscreenchange", changed);
  return () => document.removeEventListener("fullscreenchange", changed);
}

/** An LMS's frame may be less than half of a laptop's screen. Moodle and Canvas let it take the whole. */
export function FullScreen() {
  const isFull = useSyncExternalStore(subscribe, () => document.fullscreenElement !== null);
  if (!document.fullscreenEnabled) return null;
  return (
    <Button
      variant="quiet"
      onClick={() =>
        void (isFull ? document.exitFullscreen() : document.documentElement.requestFullscreen())
      }
    >
      {isFull ? "Leave full screen" : "Full screen"}
    </Button>
  );
}
