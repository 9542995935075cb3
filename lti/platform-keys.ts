import { createRemoteJWKSet, customFetch, type RemoteJWKSet } from "jose";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Http } from "./http.js";
import { failure, parseReply, succeeded } from "./replies.js";

const keySetSchema = z.object({ keys: z.array(z.looseObject({})).min(1) });

/** Platforms' public keys, cached for ten minutes and fetched again when a launch names a new one. */
export class PlatformKeys {
  private readonly sets = new LRUCache<string, RemoteJWKSet>({
    max: 1000,
    memoMethod: (url) =>
      createRemoteJWKSet(new URL(url), {
        // Launches that wait together share one fetch, so unknown key ids cannot flood the LMS.
        cooldownDuration: 0,
        [customFetch]: async () => Response.json((await this.fetch(url)).keySet),
      }),
  });

  constructor(private readonly http: Http) {}

  at(url: string): RemoteJWKSet {
    return this.sets.memo(url);
  }

  /** Fetches the keys, whatever is cached. The reply also shows how far ahead the LMS's clock is. */
  async fetch(url: string): Promise<{ keySet: object; secondsAhead: number }> {
    const reply = await this.http.send({ url });
    if (!succeeded(reply)) throw failure(reply);
    const { date = "", age = 0 } = reply.headers;
    const secondsAhead = Math.round((Date.parse(date) - Date.now()) / 1000 + Number(age)) || 0;
    return { keySet: parseReply(reply, keySetSchema), secondsAhead };
  }
}
