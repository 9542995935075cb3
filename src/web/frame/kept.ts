// What a person has typed and the server has not confirmed. It outlives a closed tab wherever the
// browser gives a frame storage. Computers are shared, so it is kept only until it is sent.
import { useSyncExternalStore } from "react";
import { readFrameState } from "./frame-state.js";
import { useLeaveWarning } from "./leave-warning.js";
import { createListeners } from "./listeners.js";

const PREFIX = "comarker ";
const KEPT_FOR_MS = 14 * 24 * 60 * 60 * 1000;

interface Entry {
  value: unknown;
  at: number;
}

const entries = new Map<string, Entry>();
const { subscribe, notify } = createListeners();

/** Whether the browser took it. One that denies storage throws at any mention of it. */
function withStorage(work: (storage: Storage) => void): boolean {
  try {
    work(localStorage);
    return true;
  } catch {
    return false;
  }
}

let isDurable = withStorage((storage) => {
  for (const [name, json] of Object.entries<string>(storage)) {
    if (!name.startsWith(PREFIX)) continue;
    const entry = JSON.parse(json) as Entry;
    if (entry.at > Date.now() - KEPT_FOR_MS) entries.set(name, entry);
    else storage.removeItem(name);
  }
});

const nameOf = (key: string) => `${PREFIX}${readFrameState().personId ?? ""} ${key}`;

/** Whether what is kept will outlive this tab. */
export const outlivesTab = (): boolean => isDurable;

export function readKept(key: string): unknown {
  return entries.get(nameOf(key))?.value;
}

/** The keys that begin so, the latest first. */
export function keptUnder(start: string): string[] {
  return [...entries]
    .filter(([name]) => name.startsWith(nameOf(start)))
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([name]) => name.slice(nameOf("").length));
}

/** `undefined` forgets it. */
export function keep(key: string, value: unknown): void {
  const name = nameOf(key);
  const entry = { value, at: Date.now() };
  if (value === undefined) {
    entries.delete(name);
    withStorage((storage) => storage.removeItem(name));
  } else {
    entries.set(name, entry);
    isDurable = withStorage((storage) => storage.setItem(name, JSON.stringify(entry)));
  }
  notify();
}

/** State that survives its component, and the page. */
export function useKept<Value>(key: string): [Value | undefined, (value?: Value) => void] {
  const value = useSyncExternalStore(subscribe, () => readKept(key) as Value | undefined);
  return [value, (next) => keep(key, next)];
}

/** Where closing the tab would lose something that was typed, the browser asks first. */
export function useKeptWarning(): void {
  useLeaveWarning(useSyncExternalStore(subscribe, () => !isDurable && entries.size > 0));
}
