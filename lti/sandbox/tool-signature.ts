import { createLocalJWKSet, decodeProtectedHeader, errors, importSPKI, jwtVerify } from "jose";
import type { JSONWebKeySet, JWTPayload, JWTVerifyOptions } from "jose";
import { ExceptionPage } from "./moodle/dialect.js";
import type { Tool } from "./records.js";
import { Refusal } from "./refusal.js";
import type { Site } from "./site.js";

const KEYS_TIMEOUT_MS = 10_000;

/** Verifies a JWT against the keys that the tool publishes at this moment. */
export async function verifyFromTool(
  site: Site,
  tool: Tool,
  jwt: string,
  expected: JWTVerifyOptions,
): Promise<JWTPayload> {
  const options = { ...expected, algorithms: ["RS256"], currentDate: new Date(site.now()) };
  try {
    if (tool.publicKey) {
      return (await jwtVerify(jwt, await importSPKI(tool.publicKey, "RS256"), options)).payload;
    }
    const { payload } = await jwtVerify(jwt, await fetchKeys(site, tool), options);
    if (!decodeProtectedHeader(jwt).kid) throw new Refusal(400, '"kid" empty');
    return payload;
  } catch (error) {
    throw error instanceof errors.JOSEError ? new Refusal(400, error.message) : error;
  }
}

async function fetchKeys(site: Site, { keysUrl = "" }: Tool) {
  try {
    const response = await fetch(keysUrl, { signal: AbortSignal.timeout(KEYS_TIMEOUT_MS) });
    return createLocalJWKSet((await response.json()) as JSONWebKeySet);
  } catch {
    throw site.dialect.name === "moodle"
      ? new ExceptionPage(
          "mod_lti\\local\\ltiopenid\\jwks_helper::fix_jwks_alg(): " +
            "Argument #1 ($jwks) must be of type array, null given",
        )
      : new Refusal(400, "JWK Error: could not fetch the tool's keys");
  }
}
