import { createHash } from "node:crypto";

export function fingerprint(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);
}

/** A comment without what an LMS may change in it: spaces, line ends and our word joiners. */
export function gist(comment: string | null | undefined): string {
  return (comment ?? "").replace(/[\s\u2060]+/g, "");
}
