import { readFileSync } from "node:fs";
import { AccessTokens } from "../../../lti/access-tokens.js";
import { AddressPolicy } from "../../../lti/address-policy.js";
import { Http } from "../../../lti/http.js";
import { PlatformKeys } from "../../../lti/platform-keys.js";
import type { Platform, ToolKey } from "../../../lti/platform.js";
import { Service } from "../../../lti/service.js";
import { TOOL_NAME } from "../../../lti/tool.js";
import { packagePath } from "../../../models/package-root.js";
import type { Needs } from "../runtime.js";
import type { Settings } from "../settings.js";
import { currentKey, unseal } from "./signing-keys.js";

/** One process's connections to every LMS. It holds only caches. */
export interface Lms {
  http: Http;
  tokens: AccessTokens;
  platformKeys: PlatformKeys;
  service(platform: Platform, scopes: string[]): Service;
  signingKey(): Promise<ToolKey>;
  close(): Promise<void>;
}

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as {
  version: string;
};

/** A way out to addresses that others choose. Of private hosts it reaches only those given. */
export function openHttp({ proxyFor, lmsTimeoutMs }: Settings, privateHosts: string[]): Http {
  return new Http({
    policy: new AddressPolicy(privateHosts),
    proxyFor,
    userAgent: `${TOOL_NAME}/${version}`,
    timeoutMs: lmsTimeoutMs,
  });
}

export function openLms(app: Needs<"db" | "settings" | "now">): Lms {
  const http = openHttp(app.settings, app.settings.privateLmsHosts);
  let unsealed: ToolKey | undefined;
  async function signingKey() {
    const key = await currentKey(app);
    if (unsealed?.kid !== key.kid) unsealed = unseal(app, key);
    return unsealed;
  }
  const tokens = new AccessTokens(http, signingKey);
  return {
    http,
    tokens,
    platformKeys: new PlatformKeys(http),
    service: (platform, scopes) => new Service(http, tokens, platform, scopes),
    signingKey,
    close: () => http.close(),
  };
}
