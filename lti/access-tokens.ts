import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Http } from "./http.js";
import type { Platform, ToolKey } from "./platform.js";
import { dialectOf } from "./platforms/index.js";
import { failure, meaningOf, parseReply, succeeded } from "./replies.js";
import { signAsTool } from "./tool-signature.js";

const USED_SHARE_OF_LIFETIME = 0.9;

const grantSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive().default(3600),
  scope: z.string().optional(),
});
type Grant = z.infer<typeof grantSchema>;

/** Service tokens (LTI Security 4.1). They are cheap to replace, so they are kept only in memory. */
export class AccessTokens {
  private readonly cache = new LRUCache<string, Grant, [Platform, string[]]>({
    max: 1000,

    // Callers that arrive together share one request, and dropping a token must not fail them.
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context, options }) => {
      const grant = await this.request(...context);
      options.ttl = Math.ceil(grant.expires_in * 1000 * USED_SHARE_OF_LIFETIME);
      return grant;
    },
  });

  constructor(
    private readonly http: Http,
    private readonly signingKey: () => Promise<ToolKey>,
  ) {}

  async get(platform: Platform, scopes: string[]): Promise<string> {
    const context: [Platform, string[]] = [platform, scopes];
    return (await this.cache.forceFetch(cacheKey(platform, scopes), { context })).access_token;
  }

  /** Drops a token that the LMS refused, unless another caller has replaced it already. */
  forget(platform: Platform, scopes: string[], token: string): void {
    const key = cacheKey(platform, scopes);
    if (this.cache.peek(key)?.access_token === token) this.cache.delete(key);
  }

  /** Asks the LMS for a new token, whatever is cached. */
  async request(platform: Platform, scopes: string[]): Promise<Grant> {
    const form = new URLSearchParams({
      grant_type: "client_credentials",
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: await this.assertion(platform),
      scope: scopes.join(" "),
    });
    const body = { type: "application/x-www-form-urlencoded", text: form.toString() };
    const reply = await this.http.send({ url: platform.tokenUrl, body });
    if (succeeded(reply)) return parseReply(reply, grantSchema);
    const meaning = dialectOf(platform).meaningOf(reply, "token") ?? meaningOf(reply);
    const isRefusal = ["REFUSED", "NOT_AUTHORIZED", "NOT_FOUND"].includes(meaning);
    throw failure(reply, isRefusal ? "TOKEN_REFUSED" : meaning);
  }

  private async assertion({ clientId, tokenAudience, tokenUrl }: Platform): Promise<string> {
    const claims = { iss: clientId, sub: clientId, aud: tokenAudience ?? tokenUrl };
    return signAsTool({ ...claims, jti: randomUUID() }, await this.signingKey());
  }
}

function cacheKey({ issuer, clientId, tokenUrl }: Platform, scopes: string[]): string {
  return JSON.stringify([issuer, clientId, tokenUrl, scopes]);
}
