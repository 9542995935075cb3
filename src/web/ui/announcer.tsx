import { useSyncExternalStore } from "react";

let latest = { id: 0, message: "" };
const changes = new EventTarget();

/** Tells a screen reader of a change that moved no focus. */
export function announce(message: string): void {
  latest = { id: latest.id + 1, message };
  changes.dispatchEvent(new Event("change"));
}

function subscribe(onChange: () => void) {
  changes.addEventListener("change", onChange);
  return () => changes.removeEventListener("change", onChange);
}

/** A live region is heard only if it was on the page before its message, so there is one for all. */
export function Announcer() {
  const { id, message } = useSyncExternalStore(subscribe, () => latest);
  return (
    <div role="status" className="visually-hidden">
      <span key={id}>{message}</span>
    </div>
  );
}
