// A webhook is a cursor on the feed. Its events go one at a time and in order, and one that fails
// holds back those behind it. So a receiver never gets an old grade after a newer one.
import { liveKeys } from "../access/api-keys.js";
import { principalOfKey } from "../access/principal.js";
import { eventsFor, type FeedEvent, latestPosition, readEvents } from "../events/feed.js";
import type { Webhook } from "../runtime/db/generated/client.js";
import { openHttp } from "../runtime/lms/lms.js";
import type { Payloads } from "../runtime/queue/queues.js";
import type { Needs } from "../runtime/runtime.js";
import { callWebhook, type Outcome } from "./call.js";

/** After this long a busy webhook goes to the back of the queue. */
const TURN_MS = 5000;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60 * 60 * 1000;
/** About three days of attempts. */
export const MOST_FAILURES = 76;
const LOG_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const due = (now: Date) => ({ key: liveKeys(now), nextAttemptAt: { lte: now } });

/** The queue runs one such job at a time for each webhook. */
export async function sendEvents(
  app: Needs<"db" | "jobs" | "settings" | "metrics" | "now">,
  { webhookId: id }: Payloads["webhook"],
  signal: AbortSignal,
): Promise<void> {
  const { db, settings } = app;
  const http = openHttp(settings, settings.privateWebhookHosts);
  try {
    for (const turnEnds = performance.now() + TURN_MS; performance.now() < turnEnds;) {
      // Read afresh for each event, so that a revocation or an erasure counts at once.
      const where = { id, ...due(app.now()) };
      const webhook = await db.webhook.findFirst({ where, include: { key: true } });
      if (!webhook) return;
      const { key, types, position } = webhook;
      const latest = await latestPosition(db, key.tenantId);
      if (latest <= position) return;
      const wanted = eventsFor(principalOfKey(key), types);
      const {
        events: [event],
        end,
      } = await readEvents(db, wanted, position, 1);
      if (event) {
        const outcome = await callWebhook(app, http, webhook, event, signal);
        if (signal.aborted) return;
        await recordOutcome(app, webhook, event, outcome);
      } else {
        const passed = end > position ? end : latest;
        await db.webhook.updateMany({ where: { id, position }, data: { position: passed } });
      }
    }
    await app.jobs.enqueue(db, "webhook", { webhookId: id });
  } finally {
    await http.close();
  }
}

/** How long to wait after so many failures in a row, or null to stop. */
export function retryDelay(failures: number, outcome: Outcome, chance: number): number | null {
  if (outcome.cause === "GONE" || failures >= MOST_FAILURES) return null;
  const wait = Math.max(FIRST_WAIT_MS * 2 ** (failures - 1), outcome.retryAfterMs ?? 0);
  return Math.min(wait, LONGEST_WAIT_MS) * (1 + chance / 4);
}

async function recordOutcome(
  app: Needs<"db" | "jobs" | "metrics" | "now">,
  { id, position, failures, nextAttemptAt }: Webhook,
  event: FeedEvent,
  outcome: Outcome,
): Promise<void> {
  const { status, cause, message } = outcome;
  if (cause) app.metrics.webhookFailures.inc({ cause });
  const wait = cause ? retryDelay(failures + 1, outcome, Math.random()) : null;
  const retryAt = wait === null ? null : new Date(app.now().getTime() + wait);
  await app.db.$transaction(async (tx) => {
    const kept = await tx.$queryRaw<unknown[]>`SELECT 1 FROM "Webhook" WHERE id = ${id} FOR UPDATE`;
    if (kept.length === 0) return;
    await tx.webhookAttempt.createMany({
      data: { webhookId: id, eventId: event.id, status, cause, message, createdAt: app.now() },
    });
    // If `resumeWebhook` came in between, what it set stands.
    await tx.webhook.updateMany({
      where: { id, position, nextAttemptAt },
      data: cause
        ? { failures: failures + 1, nextAttemptAt: retryAt }
        : { failures: 0, position: BigInt(event.cursor) },
    });
    if (retryAt) await app.jobs.enqueue(tx, "webhook", { webhookId: id }, { startAfter: retryAt });
  });
}

/** Gives a job to each webhook that is behind, which after a restore none has. */
export async function wakeWebhooks(app: Needs<"db" | "jobs" | "now">): Promise<void> {
  const webhooks = await app.db.webhook.findMany({
    where: due(app.now()),
    include: { key: { select: { tenant: { select: { feed: true } } } } },
  });
  for (const { id, position, key } of webhooks) {
    const isBehind = (key.tenant.feed?.position ?? 0n) > position;
    if (isBehind) await app.jobs.enqueue(app.db, "webhook", { webhookId: id });
  }
}

export async function deleteOldAttempts(app: Needs<"db" | "now">): Promise<void> {
  const old = { lt: new Date(app.now().getTime() - LOG_KEPT_MS) };
  await app.db.webhookAttempt.deleteMany({ where: { createdAt: old } });
}
