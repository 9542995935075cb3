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
        [customFetch]: async () => Response.json(await this.fetch(url)),
      }),
  });

  constructor(private readonly http: Http) {}

  at(url: string): RemoteJWKSet {
    return this.sets.memo(url);
  }

  async fetch(url: string): Promise<z.infer<typeof keySetSchema>> {
    const reply = await this.http.send({ url });
    if (!succeeded(reply)) throw failure(reply);
    return parseReply(reply, keySetSchema);
  }
}
