import { createPrivateKey } from "node:crypto";
import { type JWTPayload, SignJWT } from "jose";
import type { ToolKey } from "./platform.js";

/** Signs a message that an LMS accepts though its clock is a minute behind ours, or ahead. */
export function signAsTool(claims: JWTPayload, { kid, privateKey }: ToolKey): Promise<string> {
  return new SignJWT(claims)
    .setProtectedHeader({ alg: "RS256", typ: "JWT", kid })
    .setIssuedAt("1 minute ago")
    .setExpirationTime("4 minutes")
    .sign(createPrivateKey(privateKey));
}
