// The way to an LMS's own API. Moodle's is one token for the site, and Canvas's one for each teacher.
import { canvasCoursework } from "../../lti/coursework/canvas/index.js";
import { CanvasClient } from "../../lti/coursework/canvas/client.js";
import type { CanvasKey } from "../../lti/coursework/canvas/oauth.js";
import type { Activity as LmsActivity, Coursework } from "../../lti/coursework/coursework.js";
import { MoodleClient } from "../../lti/coursework/moodle/client.js";
import { moodleCoursework } from "../../lti/coursework/moodle/index.js";
import { readService } from "../../lti/coursework/moodle/service.js";
import { LmsError } from "../../lti/lms-error.js";
import { describeCause } from "../passback/causes.js";
import type { Activity, ApiConnection } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { unsealToken } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";
import { bearerOf } from "./bearer.js";

export type Connected = Needs<"db" | "lms" | "settings">;

export const CONSENT_PATH = "/coursework/consent";

export type Credentials =
  { dialect: "moodle"; client: MoodleClient } | { dialect: "canvas"; key: CanvasKey };

export function credentialsFrom(
  app: Needs<"lms" | "settings">,
  { site, clientId }: Pick<ApiConnection, "site" | "clientId">,
  secret: string,
): Credentials {
  if (clientId === null) {
    return { dialect: "moodle", client: new MoodleClient(app.lms.http, site, secret) };
  }
  const redirectUri = app.settings.publicUrl + CONSENT_PATH;
  return { dialect: "canvas", key: { site, clientId, secret, redirectUri } };
}

export async function credentialsOf(app: Connected, tenantId: string): Promise<Credentials> {
  const where = { tenantId, platform: { enabled: true } };
  const connection = await app.db.apiConnection.findUnique({ where });
  if (!connection) throw new LmsError("NOT_CONNECTED", "");
  const secret = await unsealToken(app, tenantId, connection.sealedSecret);
  if (secret !== undefined) return credentialsFrom(app, connection, secret);
  throw new LmsError("NOT_CONNECTED", "COMARKER_SECRET has changed since it was connected.");
}

/** A course's activities as they are open to one person, with that person's id in the API. */
export async function courseworkFor(
  app: Connected,
  courseId: string,
  personId: string,
): Promise<{ coursework: Coursework; userId: string }> {
  const { tenantId, externalId } = await app.db.course.findUniqueOrThrow({
    where: { id: courseId },
  });
  const credentials = await credentialsOf(app, tenantId);
  const person = await app.db.person.findUnique({ where: { id: personId } });
  if (credentials.dialect === "moodle") {
    const { client } = credentials;
    const course = { client, service: await readService(client), id: externalId };
    // Moodle's LTI subject and context are its own ids for the user and the course.
    return { coursework: moodleCoursework(course), userId: person?.externalId ?? "" };
  }
  const { key } = credentials;
  const bearer = await bearerOf(app, key, personId);
  const client = new CanvasClient(app.lms.http, key.site, externalId, bearer);
  const userId = person?.lmsUserId ?? "";
  return { coursework: canvasCoursework({ client, userId }), userId };
}

export async function openInLms(app: Connected, activity: Activity): Promise<LmsActivity> {
  const { coursework } = await courseworkFor(app, activity.courseId, activity.actorId);
  return coursework.open({ kind: activity.kind, id: activity.outsideId });
}

/** What a person reads of a failed call: its meaning, the LMS's own words, and the remedy. */
export function problemOf(code: string, detail: string | null) {
  const { message, remedy } = describeCause(code);
  return { message: [message, detail].filter(Boolean).join(" "), remedy };
}

export function refusedByLms(error: unknown): never {
  if (!(error instanceof LmsError)) throw error;
  const { message, remedy } = problemOf(error.code, error.message);
  throw new AppError("LMS_REFUSED", `${message} ${remedy}`, { cause: error });
}
