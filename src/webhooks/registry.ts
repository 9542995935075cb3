import { v7 as risingId } from "uuid";
import { AddressPolicy } from "../../lti/address-policy.js";
import { LmsError } from "../../lti/lms-error.js";
import { audit } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found } from "../access/reach.js";
import { hashToken } from "../access/tokens.js";
import { latestPosition, positionOf } from "../events/feed.js";
import type { Transaction } from "../runtime/db/database.js";
import type { EventType, Prisma, Webhook } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { secretOf } from "./secret.js";

const LONGEST_URL = 2000;
export const PRIVATE_HOSTS_REMEDY =
  "Whoever runs Comarker can allow its host in COMARKER_PRIVATE_WEBHOOK_HOSTS.";

export interface NewWebhook {
  url: string;
  types?: EventType[] | null;
  /** The cursor to begin after. By default, that of the latest event. */
  after?: string | null;
}

/** A URL may hold a token, so a webhook is shown only to the key that made it. */
export function webhooksOf({ id }: Principal): Prisma.WebhookWhereInput {
  return { keyId: id };
}

export async function createWebhook(
  app: Needs<"db" | "jobs" | "settings" | "now">,
  principal: Principal,
  { url: given, types, after }: NewWebhook,
): Promise<{ webhook: Webhook; secret: string }> {
  const url = await callableUrl(app, given);
  const id = risingId();
  const secret = secretOf(app, id);
  const webhook = await app.db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM "ApiKey" WHERE id = ${principal.id} FOR NO KEY UPDATE`;
    const held = await tx.webhook.count({ where: webhooksOf(principal) });
    checkLimit("webhooksPerKey", held + 1, "webhooks for one key");
    await record(tx, principal, "WEBHOOK_CREATED", { id, url: url.href });
    await app.jobs.enqueue(tx, "webhook", { webhookId: id });
    return tx.webhook.create({
      data: {
        id,
        keyId: principal.id,
        url: url.href,
        types: [...new Set(types)],
        secretHash: hashToken(secret),
        position: after == null ? await latestPosition(tx, principal.tenantId) : positionOf(after),
        nextAttemptAt: app.now(),
      },
    });
  });
  return { webhook, secret };
}

/** Each call is checked again as it connects. This only tells the caller of a refusal at once. */
async function callableUrl({ settings }: Needs<"settings">, text: string): Promise<URL> {
  const url = text.length <= LONGEST_URL && URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new AppError(
      "INVALID_INPUT",
      `Give an https:// URL of at most ${LONGEST_URL} characters, with no user or password.`,
    );
  }
  await new AddressPolicy(settings.privateWebhookHosts)
    .checkProxied(url)
    .catch((error: unknown) => {
      if (!(error instanceof LmsError)) throw error;
      throw new AppError("INVALID_INPUT", `${error.message} ${PRIVATE_HOSTS_REMEDY}`);
    });
  return url;
}

export function findWebhook(db: Transaction, principal: Principal, id: string): Promise<Webhook> {
  return found("webhook", db.webhook.findFirst({ where: { id, ...webhooksOf(principal) } }));
}

/** Tries again now: from where it was, or from after another cursor, to skip or to repeat events. */
export function resumeWebhook(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  id: string,
  after?: string | null,
): Promise<Webhook> {
  const position = after == null ? undefined : positionOf(after);
  return app.db.$transaction(async (tx) => {
    await record(tx, principal, "WEBHOOK_RESUMED", await findWebhook(tx, principal, id));
    await app.jobs.enqueue(tx, "webhook", { webhookId: id });
    return tx.webhook.update({
      where: { id },
      data: { position, failures: 0, nextAttemptAt: app.now() },
    });
  });
}

export function deleteWebhook(app: Needs<"db">, principal: Principal, id: string): Promise<void> {
  return app.db.$transaction(async (tx) => {
    await record(tx, principal, "WEBHOOK_DELETED", await findWebhook(tx, principal, id));
    await tx.webhook.deleteMany({ where: { id } });
  });
}

function record(
  tx: Transaction,
  { tenantId, id: actor }: Principal,
  action: string,
  { id: subjectId, url }: Pick<Webhook, "id" | "url">,
) {
  return audit(tx, { tenantId, actor, action, subjectId, detail: { host: new URL(url).host } });
}
