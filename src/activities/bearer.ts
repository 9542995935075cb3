import type { Bearer } from "../../lti/coursework/canvas/client.js";
import { type CanvasKey, requestGrant } from "../../lti/coursework/canvas/oauth.js";
import { LmsError } from "../../lti/lms-error.js";
import { sealToken, unsealToken } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";

type App = Needs<"db" | "lms" | "settings">;

/** By person. Canvas ends a token as it gives the next, so calls that find it expired share one renewal. */
const renewals = new Map<string, Promise<string>>();

async function storedTokens(app: App, personId: string) {
  const consent = await app.db.consent.findUnique({ where: { personId } });
  const access = consent && (await unsealToken(app, personId, consent.sealedAccessToken));
  const refresh = consent && (await unsealToken(app, personId, consent.sealedRefreshToken));
  if (!consent || !access || !refresh) throw new LmsError("CONSENT_NEEDED", "");
  return { access, refresh, sealedRefreshToken: consent.sealedRefreshToken };
}

async function renew(app: App, key: CanvasKey, personId: string, refused: string) {
  const { access, refresh, sealedRefreshToken } = await storedTokens(app, personId);
  if (access !== refused) return access;
  // A consent that was given meanwhile is left alone.
  const where = { personId, sealedRefreshToken };
  try {
    const { access_token } = await requestGrant(app.lms.http, key, { refresh_token: refresh });
    const data = { sealedAccessToken: await sealToken(app, personId, access_token) };
    await app.db.consent.updateMany({ where, data });
    return access_token;
  } catch (error) {
    if (error instanceof LmsError && error.code === "CONSENT_NEEDED") {
      await app.db.consent.deleteMany({ where });
    }
    throw error;
  }
}

/** The token is read afresh for each call, so a consent that is taken back ends at once. */
export async function bearerOf(app: App, key: CanvasKey, personId: string): Promise<Bearer> {
  await storedTokens(app, personId);
  return {
    get: async () => (await storedTokens(app, personId)).access,
    renew(refused) {
      const renewal =
        renewals.get(personId) ??
        renew(app, key, personId, refused).finally(() => renewals.delete(personId));
      renewals.set(personId, renewal);
      return renewal;
    },
  };
}
