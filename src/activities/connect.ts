// What the operator does to connect an LMS's own API, to check it, and to end it.
import { z } from "zod";
import { requestGrant } from "../../lti/coursework/canvas/oauth.js";
import { readService } from "../../lti/coursework/moodle/service.js";
import { moodleCoursework } from "../../lti/coursework/moodle/index.js";
import { webUrl } from "../../lti/fields.js";
import { LmsError } from "../../lti/lms-error.js";
import { audit } from "../access/audit.js";
import type { Finding } from "../platforms/checks.js";
import type { Platform } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { sealToken } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";
import {
  type Connected,
  type Credentials,
  credentialsFrom,
  credentialsOf,
  problemOf,
} from "./connection.js";
import { withdrawConsent } from "./consent.js";
import { tryAgain } from "./schedule.js";

const withoutSlash = (url: string) => url.replace(/\/+$/, "");
const inputSchema = z.object({
  secret: z.string().trim().min(1).max(1000),
  url: webUrl.transform(withoutSlash).optional(),
  clientId: z.string().trim().min(1).optional(),
});

function placeOf({ dialect, issuer }: Platform, { url, clientId }: z.infer<typeof inputSchema>) {
  // Only the site that signs the launches may be asked about their users and courses.
  if (dialect === "moodle") return { site: withoutSlash(issuer), clientId: null };
  if (dialect === "canvas" && url && clientId) return { site: url, clientId };
  throw new AppError(
    "INVALID_INPUT",
    dialect === "canvas"
      ? "For Canvas, give your site's address with --url and the API key's id with --client-id."
      : "Only Moodle and Canvas can be connected. Teachers in any LMS can upload a sheet or a zip.",
  );
}

async function checkCredentials(app: Connected, credentials: Credentials): Promise<Finding> {
  if (credentials.dialect === "canvas") {
    // Canvas checks the key before the grant, so a grant that it never gave tries the key alone.
    await requestGrant(app.lms.http, credentials.key, { refresh_token: "none" }).catch(
      (error: unknown) => {
        if (!(error instanceof LmsError) || error.code !== "CONSENT_NEEDED") throw error;
      },
    );
    return { ok: true, message: "Canvas knows the API key. Each teacher connects once." };
  }
  const { missing, servesFiles, hasPlugin } = await readService(credentials.client);
  if (missing.length > 0) {
    const message = `The token's service lacks ${missing.join(", ")}.`;
    return { ok: false, message, remedy: 'Add each under "External services" in Moodle.' };
  }
  if (!servesFiles) {
    const remedy = 'Edit it under "External services" in Moodle, and tick "Can download files".';
    return { ok: false, message: "The token's service may not download files.", remedy };
  }
  const message = hasPlugin
    ? "The token works, and so does the plugin. Assignments and quizzes can be marked."
    : "The token works. Assignments can be marked, and quizzes need the plugin.";
  return { ok: true, message };
}

function failed(error: unknown): Finding {
  if (!(error instanceof LmsError)) throw error;
  return { ok: false, ...problemOf(error.code, error.message) };
}

/** Stores a Moodle token or a Canvas key, if it works. Whatever was waiting for one goes on. */
export async function connectApi(
  app: Connected & Needs<"jobs" | "now">,
  platform: Platform,
  input: z.input<typeof inputSchema>,
): Promise<string> {
  const { tenantId } = platform;
  const given = parseInput(inputSchema, input);
  const place = placeOf(platform, given);
  const credentials = credentialsFrom(app, place, given.secret);
  const { ok, message, remedy } = await checkCredentials(app, credentials).catch(failed);
  if (!ok) throw new AppError("LMS_REFUSED", `Nothing was stored. ${message} ${remedy ?? ""}`);
  const data = { ...place, sealedSecret: await sealToken(app, tenantId, given.secret) };
  await app.db.$transaction(async (tx) => {
    // A teacher's token must not go to a site or a key other than the one that it came from.
    if ((await tx.apiConnection.count({ where: { tenantId, ...place } })) === 0) {
      await tx.consent.deleteMany({ where: { person: { tenantId } } });
    }
    await tx.apiConnection.upsert({
      where: { tenantId },
      create: { tenantId, ...data },
      update: data,
    });
    await audit(tx, { tenantId, actor: null, action: "API_CONNECTED" });
    await tryAgain(app, tx, tenantId, {});
  });
  return message;
}

export async function disconnectApi(app: Connected, tenantId: string): Promise<void> {
  const people = await app.db.person.findMany({ where: { tenantId, consent: { isNot: null } } });
  for (const person of people) await withdrawConsent(app, person, null);
  const { count } = await app.db.apiConnection.deleteMany({ where: { tenantId } });
  if (count > 0) await audit(app.db, { tenantId, actor: null, action: "API_DISCONNECTED" });
}

/** Moodle checks most capabilities only in a course, so the latest activity is read once. */
async function tryActivity(app: Connected, credentials: Credentials, tenantId: string) {
  const latest = await app.db.activity.findFirst({
    where: { assignment: { tenantId }, problem: null },
    include: { assignment: { include: { course: true } } },
    orderBy: { activeAt: "desc" },
  });
  if (credentials.dialect !== "moodle" || !latest?.assignment.course) return;
  const { client } = credentials;
  const course = {
    client,
    service: await readService(client),
    id: latest.assignment.course.externalId,
  };
  await (
    await moodleCoursework(course).open({ kind: latest.kind, id: latest.outsideId })
  ).students();
}

async function checkConnection(app: Connected, tenantId: string): Promise<Finding> {
  const credentials = await credentialsOf(app, tenantId);
  const finding = await checkCredentials(app, credentials);
  if (!finding.ok) return finding;
  await tryActivity(app, credentials, tenantId);
  const stopped = await app.db.activity.findMany({
    where: { assignment: { tenantId }, problem: { not: null, notIn: ["ACTIVITY_GONE"] } },
    include: { assignment: { select: { title: true } } },
    orderBy: { activeAt: "desc" },
  });
  const [first] = stopped;
  if (!first?.problem) return finding;
  const { message, remedy } = problemOf(first.problem, first.problemDetail);
  const others = stopped.length > 1 ? ` and ${stopped.length - 1} more` : "";
  return {
    ok: false,
    message: `Work is not coming in for "${first.assignment.title}"${others}. ${message}`,
    remedy,
  };
}

/** This part of `comarker doctor`. */
export async function checkConnections(app: Connected): Promise<(Finding & { name: string })[]> {
  const tenants = await app.db.tenant.findMany({
    where: { platform: { enabled: true, api: { isNot: null } } },
    orderBy: { id: "asc" },
  });
  return Promise.all(
    tenants.map(async ({ id, name }) => ({
      name: `${name}'s own activities`,
      ...(await checkConnection(app, id).catch(failed)),
    })),
  );
}
