import { readFrameState } from "./frame-state.js";

/** Moves a launch's token out of the URL, so that a copied link signs nobody in. */
export function takeSessionFromUrl(): void {
  const session = new URLSearchParams(location.hash.slice(1)).get("session");
  if (session) history.replaceState({ session }, "", location.pathname);
}

export function sessionHeaders(): Record<string, string> {
  const { session } = readFrameState();
  return session ? { authorization: `Bearer ${session}` } : {};
}
