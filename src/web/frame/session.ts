import { useSyncExternalStore } from "react";
import { readFrameState, writeFrameState } from "./frame-state.js";
import { createListeners } from "./listeners.js";

/** After this long with no key or click, the page's requests stop renewing its session. */
const IDLE_MS = 5 * 60 * 1000;

let lastUsed = Date.now();
let hasEnded = false;
const { subscribe, notify } = createListeners();
// Only the LMS can begin a launch. So a page whose session has ended waits for the person to open
// the activity in another tab, which passes its session on. No other site can hear this channel.
const tabs = openChannel();
/** A hidden tab may not know yet that its own session has ended. */
const refused = new Set<string | undefined>();

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("comarker sessions");
  } catch {
    // Firefox refuses it to a frame that is denied storage.
    return undefined;
  }
}

export const canResume = tabs !== undefined;

function setEnded(ended: boolean): void {
  if (hasEnded === ended) return;
  hasEnded = ended;
  notify();
}

const sessionInUrl = () => new URLSearchParams(location.hash.slice(1)).get("session");

/** Whether a link from `comarker platform page` opened this page. Its token is an API key. */
export const isOpenedByLink = (): boolean => readFrameState().session?.startsWith("cmk_") === true;

/** Moves a launch's token out of the URL, so that a copied link signs nobody in. */
export function openSession(): void {
  const session = sessionInUrl();
  const tab = new URLSearchParams(location.hash.slice(1)).get("tab") ?? undefined;
  if (session) history.replaceState({ session, tab }, "", location.pathname);
  // A link that is pasted over this page differs only in its fragment, so the browser loads nothing.
  window.addEventListener("hashchange", () => {
    if (sessionInUrl()) location.reload();
  });
  for (const type of ["keydown", "pointerdown", "input", "wheel"]) {
    window.addEventListener(type, () => (lastUsed = Date.now()), { capture: true, passive: true });
  }
  tabs?.addEventListener(
    "message",
    ({ data }: MessageEvent<{ launch: string; session?: string }>) => {
      const { launch, session } = readFrameState();
      if (data.launch !== launch) return;
      if (data.session === undefined) {
        if (!hasEnded) tabs.postMessage({ launch, session });
      } else if (hasEnded && !refused.has(data.session)) {
        writeFrameState({ session: data.session });
        setEnded(false);
      }
    },
  );
}

/** Records whose page this is, and offers its session to their other tabs. */
export function identify(personId: string, launch: string): void {
  if (readFrameState().launch === launch) return;
  writeFrameState({ personId, launch });
  tabs?.postMessage({ launch, session: readFrameState().session });
}

export function sessionHeaders(): Record<string, string> {
  const { session } = readFrameState();
  return {
    ...(session && { authorization: `Bearer ${session}` }),
    ...(Date.now() - lastUsed > IDLE_MS && { "comarker-idle": "true" }),
  };
}

/** The server refused a request that was sent with these headers. */
export function sessionRefused(sent: Record<string, string>): void {
  if (hasEnded || sent.authorization !== sessionHeaders().authorization) return;
  refused.add(readFrameState().session);
  setEnded(true);
  tabs?.postMessage({ launch: readFrameState().launch ?? "" });
}

export function onSessionRestored(resume: () => void): () => void {
  return subscribe(() => {
    if (!hasEnded) resume();
  });
}

export function useSessionEnded(): boolean {
  return useSyncExternalStore(subscribe, () => hasEnded);
}
