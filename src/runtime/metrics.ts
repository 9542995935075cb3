import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "./db/database.js";
import type { DatabaseSettings } from "./db/connection.js";
import { freeBytes } from "./disk.js";
import { OUTAGES } from "./outages.js";
import type { Jobs } from "./queue/jobs.js";
import { type QueueState, queueStates } from "./queue/states.js";

/** Gauges come from the database, so every process gives the same. The rest are its own. */
export function createMetrics(
  db: Database,
  jobs: Jobs,
  { databaseUrl, dataDir }: DatabaseSettings,
) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  // A scrape collects its gauges together, and they share one look at the queues.
  let looking: Promise<QueueState[]> | undefined;
  const states = () => (looking ??= queueStates({ db, jobs }).finally(() => (looking = undefined)));

  function queueGauge(name: string, help: string, field: Exclude<keyof QueueState, "queue">) {
    new Gauge({
      name,
      help,
      labelNames: ["queue"],
      registers,
      async collect() {
        for (const state of await states()) this.set({ queue: state.queue }, state[field]);
      },
    });
  }

  function countGauge(name: string, help: string, count: () => Promise<number>) {
    new Gauge({
      name,
      help,
      registers,
      async collect() {
        this.set(await count());
      },
    });
  }

  queueGauge("comarker_queue_depth", "Jobs that are due and not started.", "due");
  queueGauge("comarker_queue_age_seconds", "The wait of the oldest due job.", "oldestDueSeconds");
  queueGauge("comarker_queue_running", "Jobs that a worker has.", "running");
  queueGauge("comarker_queue_failed", "Jobs that ran out of retries lately.", "failed");
  const stalled = { state: "WAITING", scoringError: { in: OUTAGES } } as const;
  countGauge("comarker_unscored_answers", "Answers that are still to be scored.", () =>
    db.answer.count({ where: { OR: [{ state: "RECEIVED" }, stalled] } }),
  );
  countGauge(
    "comarker_stalled_answers",
    "Those that wait for a part of the scorer that is down, or is being downloaded.",
    () => db.answer.count({ where: stalled }),
  );
  countGauge(
    "comarker_unscreened_answers",
    "Answers that are still to be screened for concerns.",
    () => db.answer.count({ where: { screened: false } }),
  );
  countGauge("comarker_open_deliveries", "Grades on their way to a gradebook.", () =>
    db.delivery.count({ where: { nextAttemptAt: { not: null } } }),
  );
  countGauge("comarker_failing_deliveries", "Those of them whose last attempt failed.", () =>
    db.delivery.count({ where: { nextAttemptAt: { not: null }, state: "RETRYING" } }),
  );
  countGauge("comarker_failing_webhooks", "Webhooks whose last call failed.", () => {
    const unexpired = [{ expiresAt: null }, { expiresAt: { gt: new Date() } }];
    return db.webhook.count({
      where: { failures: { gt: 0 }, key: { revokedAt: null, OR: unexpired } },
    });
  });
  countGauge("comarker_backup_age_seconds", "The time since `comarker backup` ran.", async () => {
    const where = { action: "BACKUP_MADE" };
    const last = await db.auditEvent.findFirst({ where, orderBy: { id: "desc" } });
    return last ? (Date.now() - last.createdAt.getTime()) / 1000 : Infinity;
  });
  if (!databaseUrl) {
    countGauge("comarker_disk_free_bytes", "Room left for the embedded database.", () =>
      Promise.resolve(freeBytes(dataDir)),
    );
  }

  return {
    registry,
    scoringSeconds: new Histogram({
      name: "comarker_scoring_seconds",
      help: "The time to score one answer.",
      registers,
    }),
    deliveryFailures: new Counter({
      name: "comarker_delivery_failures_total",
      help: "Attempts to send a grade that failed.",
      labelNames: ["cause"],
      registers,
    }),
    webhookFailures: new Counter({
      name: "comarker_webhook_failures_total",
      help: "Calls to a webhook that failed.",
      labelNames: ["cause"],
      registers,
    }),
    requestSeconds: new Histogram({
      name: "comarker_request_seconds",
      help: "The time to answer an HTTP request.",
      labelNames: ["status"],
      registers,
    }),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
