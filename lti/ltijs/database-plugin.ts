import type { DatabasePlugin, Query } from "ltijs";
import { z } from "zod";
import { LaunchError } from "../launch-errors.js";
import type { PlatformKeys } from "../platform-keys.js";
import type { LtiStorage } from "../storage.js";

// Query values come from requests, and an object in one would reach the database as a filter.
const platformQuery = z.object({ platformUrl: z.string(), clientId: z.string() });
const nonceItem = z.object({ nonce: z.string() });

/** Shows our storage to ltijs as the collections that it expects of MongoDB. */
export function databasePlugin(storage: LtiStorage, platformKeys: PlatformKeys): DatabasePlugin {
  async function platforms(query?: Query) {
    const { platformUrl, clientId } = platformQuery.parse(query);
    const platform = await storage.findPlatform(platformUrl, clientId);
    if (!platform) return [];
    const record = {
      platformUrl,
      clientId,
      authEndpoint: platform.authorizationUrl,
      kid: (await storage.signingKey()).kid,
      // With JWK_SET, ltijs would fetch the keys at every launch, from any address.
      authConfig: { method: "RSA_KEY", key: platformKeys.at(platform.keysUrl) },
    };
    return [record];
  }

  async function rows(collection: string, query?: Query): Promise<object[]> {
    switch (collection) {
      case "platform":
        return platforms(query);
      case "privatekey":
        return [{ key: (await storage.signingKey()).privateKey }];
      case "publickey":
        return (await storage.publishedKeys()).map(({ kid, publicKey }) => ({
          kid,
          key: publicKey,
        }));
      // ltijs files a platform's status under our key id, which all of our platforms share.
      case "platformStatus":
        return [];
      // Looking before inserting would let two processes accept one nonce, so Insert decides alone.
      case "nonce":
        return [];
      default:
        throw new Error(`ltijs asked for "${collection}", which is not stored.`);
    }
  }

  return {
    async Get(_encryptionKey, collection, query) {
      const found = await rows(collection, query);
      return found.length > 0 && found;
    },
    async Insert(_encryptionKey, collection, item) {
      if (collection !== "nonce") throw new Error(`ltijs may not write to "${collection}".`);
      if (await storage.spendNonce(nonceItem.parse(item).nonce)) return true;
      throw new LaunchError("INVALID_NONCE");
    },
  };
}
