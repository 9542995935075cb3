// A teacher's permission for Comarker to use Canvas as them.
import { jwtVerify, SignJWT } from "jose";
import {
  type CanvasKey,
  consentUrl,
  requestGrant,
  revokeGrant,
} from "../../lti/coursework/canvas/oauth.js";
import { LmsError } from "../../lti/lms-error.js";
import { audit } from "../access/audit.js";
import { AppError } from "../runtime/errors.js";
import { keyFor, sealToken } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";
import { bearerOf } from "./bearer.js";
import { type Connected, credentialsOf, refusedByLms } from "./connection.js";
import { tryAgain } from "./schedule.js";

const STATE_LIFETIME_SECONDS = 60 * 60;

async function canvasKeyOf(app: Connected, tenantId: string): Promise<CanvasKey | undefined> {
  const credentials = await credentialsOf(app, tenantId).catch(unlessLmsError);
  return credentials?.dialect === "canvas" ? credentials.key : undefined;
}

function unlessLmsError(error: unknown): undefined {
  if (!(error instanceof LmsError)) throw error;
}

/** Null where the LMS asks for no consent. */
export async function askForConsent(
  app: Connected & Needs<"now">,
  { id, tenantId }: { id: string; tenantId: string },
): Promise<string | null> {
  const key = await canvasKeyOf(app, tenantId);
  if (!key) return null;
  const state = await new SignJWT()
    .setProtectedHeader({ alg: "HS256" })
    .setSubject(id)
    .setExpirationTime(app.now().getTime() / 1000 + STATE_LIFETIME_SECONDS)
    .sign(keyFor(app, "consent"));
  return consentUrl(key, state);
}

/** Canvas's reply. It counts only if it comes from the very person who launched. */
export async function takeConsent(
  app: Connected & Needs<"jobs" | "now">,
  { state, code }: { state: string; code: string },
): Promise<void> {
  const verified = await jwtVerify(state, keyFor(app, "consent"), { currentDate: app.now() }).catch(
    () => undefined,
  );
  const person = await app.db.person.findUnique({ where: { id: verified?.payload.sub ?? "" } });
  const key = person && (await canvasKeyOf(app, person.tenantId));
  const again = 'Go back to Comarker in your course, and press "Connect to Canvas" again.';
  if (!person || !key) throw new AppError("FORBIDDEN", `This link has expired. ${again}`);
  const grant = await requestGrant(app.lms.http, key, { code }).catch(refusedByLms);
  if (grant.user.id !== person.lmsUserId || grant.refresh_token === undefined) {
    await revokeGrant(app.lms.http, key, grant.access_token).catch(unlessLmsError);
    throw new AppError(
      "FORBIDDEN",
      person.lmsUserId === null
        ? "Canvas's launch did not say who you are. Ask your Canvas administrator to give Comarker's LTI key the custom field canvas_user_id=$Canvas.user.id."
        : `This window is signed in to Canvas as someone else. Sign in as yourself. ${again}`,
    );
  }
  const { id: personId, tenantId } = person;
  await revokeInCanvas(app, key, personId);
  const consent = {
    sealedAccessToken: await sealToken(app, personId, grant.access_token),
    sealedRefreshToken: await sealToken(app, personId, grant.refresh_token),
    givenAt: app.now(),
  };
  await app.db.$transaction(async (tx) => {
    await tx.consent.upsert({
      where: { personId },
      create: { personId, ...consent },
      update: consent,
    });
    await audit(tx, { tenantId, actor: personId, action: "CONSENT_GIVEN" });
    await tryAgain(app, tx, tenantId, { actorId: personId });
  });
}

/** False if Canvas could not be told. Only a live access token can end its grant. */
async function revokeInCanvas(app: Connected, key: CanvasKey, personId: string): Promise<boolean> {
  try {
    const bearer = await bearerOf(app, key, personId);
    await revokeGrant(app.lms.http, key, await bearer.renew(await bearer.get()));
    return true;
  } catch (error) {
    if (!(error instanceof LmsError)) throw error;
    return error.code === "CONSENT_NEEDED";
  }
}

/** Our copy goes whatever Canvas answers. Returns whether Canvas has ended the grant too. */
export async function withdrawConsent(
  app: Connected,
  { id: personId, tenantId }: { id: string; tenantId: string },
  actor: string | null,
): Promise<boolean> {
  const key = await canvasKeyOf(app, tenantId);
  const isRevoked = key !== undefined && (await revokeInCanvas(app, key, personId));
  const { count } = await app.db.consent.deleteMany({ where: { personId } });
  if (count === 0) return true;
  await audit(app.db, { tenantId, actor, action: "CONSENT_WITHDRAWN", subjectId: personId });
  return isRevoked;
}
