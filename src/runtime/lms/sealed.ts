import { hkdfSync } from "node:crypto";
import { compactDecrypt, CompactEncrypt } from "jose";
import type { Needs } from "../runtime.js";

/** A key of its own for each purpose, from the server's secret. */
export function keyFor({ settings }: Needs<"settings">, purpose: string): Uint8Array {
  return new Uint8Array(hkdfSync("sha256", settings.secret, "", `comarker ${purpose}`, 32));
}

/** `owner` is part of the key, so a token that is moved to another row opens nothing. */
export function sealToken(app: Needs<"settings">, owner: string, token: string): Promise<string> {
  return new CompactEncrypt(Buffer.from(token))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(keyFor(app, `token ${owner}`));
}

/** Undefined once the server's secret has changed. */
export function unsealToken(
  app: Needs<"settings">,
  owner: string,
  sealed: string,
): Promise<string | undefined> {
  return compactDecrypt(sealed, keyFor(app, `token ${owner}`)).then(
    ({ plaintext }) => Buffer.from(plaintext).toString(),
    () => undefined,
  );
}
