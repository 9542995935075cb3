import { createHash, randomBytes } from "node:crypto";

export const SESSION_PREFIX = "cms_";
export const KEY_PREFIX = "cmk_";

export function newToken(prefix: string): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** A token is 256 random bits, so a fast hash leaves nothing to guess. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
