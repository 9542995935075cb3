import { setTimeout as delay } from "node:timers/promises";
import type { App } from "../app.js";
import { withLogFields } from "../server/log.js";
import { type Job, LEASE_SECONDS } from "./jobs.js";
import { type Payloads, type QueueName, QUEUES } from "./queues.js";

export type Handlers = {
  [Queue in QueueName]: (app: App, payload: Payloads[Queue], signal: AbortSignal) => Promise<void>;
};

const POLL_MS = 200;
const RENEW_MS = (LEASE_SECONDS * 1000) / 5;
const HOUSEKEEPING_MS = 60_000;
const RETENTION_MS = 3_600_000;
const PAUSE_AFTER_FAILURE_MS = 2000;
/** At shutdown, how long jobs get to finish, and then how long they get to heed their signal. */
const GRACE_MS = 3000;

interface Run {
  abort: AbortController;
  done: Promise<void>;
}

/** Runs jobs until it is stopped. Any number of workers can share one database. */
export class JobWorker {
  private readonly runs = new Map<Job, Run>();
  private readonly stopping = new AbortController();
  private readonly stopped = new AbortController();
  private readonly claiming: Promise<unknown>;
  private readonly renewing: Promise<void>;

  constructor(
    private readonly app: App,
    private readonly handlers: Handlers,
  ) {
    const askFor = (queue: "housekeeping" | "retention") =>
      app.jobs.enqueue(app.db, queue, {}, { key: queue });
    this.claiming = Promise.all([
      this.repeat(() => this.fillSlots(), POLL_MS, this.stopping.signal),
      this.repeat(() => askFor("housekeeping"), HOUSEKEEPING_MS, this.stopping.signal),
      this.repeat(() => askFor("retention"), RETENTION_MS, this.stopping.signal),
    ]);
    this.renewing = this.repeat(() => this.keepLeases(), RENEW_MS, this.stopped.signal);
  }

  /** A job that does not finish in time goes back to its queue. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.claiming;
    await this.waitForRuns();
    for (const run of this.runs.values()) run.abort.abort();
    await this.waitForRuns();
    this.stopped.abort();
    await this.renewing;
  }

  private async waitForRuns(): Promise<void> {
    const finished = Promise.all([...this.runs.values()].map((run) => run.done));
    await Promise.race([finished, delay(GRACE_MS, undefined, { ref: false })]);
  }

  private async repeat(step: () => Promise<void>, intervalMs: number, signal: AbortSignal) {
    while (!signal.aborted) {
      let pauseMs = intervalMs;
      await step().catch((err: unknown) => {
        this.app.log.warn({ err }, "The job queue cannot be reached");
        pauseMs = PAUSE_AFTER_FAILURE_MS;
      });
      await delay(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async fillSlots(): Promise<void> {
    for (const queue of await this.app.jobs.queuesWithDueJobs()) {
      const running = [...this.runs.keys()].filter((job) => job.queue === queue).length;
      for (let slot = running; slot < QUEUES[queue].slots; slot++) {
        const job = await this.app.jobs.claim(queue);
        if (!job) break;
        this.start(job);
      }
    }
  }

  private start(job: Job): void {
    const abort = new AbortController();
    const done = withLogFields({ queue: job.queue, jobId: job.id }, async () => {
      try {
        await this.run(job, abort.signal);
        // The slot goes straight on, so that a backlog does not drain at the pace of the poll.
        const next = this.stopping.signal.aborted
          ? undefined
          : await this.app.jobs.claim(job.queue);
        if (next) this.start(next);
      } catch (err) {
        this.app.log.warn({ err }, "The job queue cannot be reached");
      } finally {
        this.runs.delete(job);
      }
    });
    this.runs.set(job, { abort, done });
  }

  private async run<Queue extends QueueName>(job: Job<Queue>, signal: AbortSignal): Promise<void> {
    try {
      await this.handlers[job.queue](this.app, job.payload, signal);
      // A handler that was told to stop may have left work undone.
      signal.throwIfAborted();
    } catch (err) {
      if (!signal.aborted) this.app.log.error({ err, retries: job.retries }, "A job failed");
      return this.app.jobs.retryLater(job);
    }
    await this.app.jobs.complete(job);
  }

  private async keepLeases(): Promise<void> {
    for (const [job, run] of [...this.runs]) {
      if (!(await this.app.jobs.renew(job))) run.abort.abort();
    }
    await this.app.jobs.reclaimExpired();
  }
}
