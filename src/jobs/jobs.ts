import type pg from "pg";
import PgBoss from "pg-boss";
import { inTransaction } from "../db/connection.js";
import type { Transaction } from "../db/database.js";
import { type Payloads, QUEUE_NAMES, type QueueName, QUEUES } from "./queues.js";

/** A running job whose worker has not renewed it for this long goes to another worker. */
export const LEASE_SECONDS = 15;

const QUEUE_OPTIONS = {
  expireInSeconds: LEASE_SECONDS,
  // The waits double from a second to about a day, and add up to about a week.
  retryLimit: 20,
  retryDelay: 1,
  retryBackoff: true,
  // By default pg-boss drops a job that has waited two weeks, which a summer break would exceed.
  retentionMinutes: 10 * 365 * 24 * 60,
};

export interface EnqueueOptions {
  /** Jobs with one key are one piece of work: the first to start stands for all that are due. */
  key?: string;
  startAfter?: Date;
  /** Higher goes first. */
  priority?: number;
}

export interface Job<Queue extends QueueName = QueueName> {
  id: string;
  queue: Queue;
  payload: Payloads[Queue];
  /** Tells this run of the job from a later one, after its lease has run out. */
  retries: number;
}

export interface QueueState {
  queue: QueueName;
  due: number;
  running: number;
  failed: number;
  oldestDueSeconds: number;
}

export interface UnfinishedJob {
  name: string;
  data: object;
  priority: number;
  startAfter: string;
  singletonKey?: string;
}

const executorFor = (client: pg.ClientBase | pg.Pool): PgBoss.Db => ({
  executeSql: (sql, values) => client.query(sql, values),
});

/** Processes that set pg-boss up at once would collide on its schema, or deadlock on its tables. */
function inTurn(pool: pg.Pool, work: (client: pg.ClientBase) => Promise<void>): Promise<void> {
  return inTransaction(pool, async (client) => {
    await client.query("SELECT pg_advisory_xact_lock(hashtext('comarker.queues'))");
    await work(client);
  });
}

/** The jobs that wait or run, as a backup keeps them. */
export async function unfinishedJobs(client: pg.ClientBase): Promise<UnfinishedJob[]> {
  const { rows } = await client.query<Omit<UnfinishedJob, "startAfter"> & { startAfter: Date }>(`
    SELECT name, data, priority, start_after AS "startAfter", singleton_key AS "singletonKey"
    FROM pgboss.job WHERE state <= 'active'`);
  return rows.map((job) => ({
    ...job,
    startAfter: job.startAfter.toISOString(),
    singletonKey: job.singletonKey ?? undefined,
  }));
}

const IS_DUE = "state < 'active' AND start_after <= now()";

/*
 * pg-boss's own way to keep one job for a key is to drop the second as it is sent. That loses work:
 * the first can run before the second's transaction commits. So every job is stored, and jobs are
 * merged here, where only committed ones can be seen.
 */
const CLAIM = `
  WITH next AS (
    SELECT id, singleton_key FROM pgboss.job waiting
    WHERE name = $1 AND ${IS_DUE} AND ($2 OR singleton_key IS NULL OR singleton_key NOT IN (
      SELECT singleton_key FROM pgboss.job
      WHERE name = $1 AND state = 'active' AND singleton_key IS NOT NULL))
    ORDER BY priority DESC, start_after LIMIT 1 FOR UPDATE SKIP LOCKED
  ), merged AS (
    DELETE FROM pgboss.job WHERE name = $1 AND id IN (
      SELECT job.id FROM pgboss.job job JOIN next USING (singleton_key)
      WHERE name = $1 AND ${IS_DUE} AND job.id <> next.id FOR UPDATE OF job SKIP LOCKED)
  )
  UPDATE pgboss.job job
  SET state = 'active', started_on = now(), retry_count = retry_count + (started_on IS NOT NULL)::int
  FROM next WHERE name = $1 AND job.id = next.id
  RETURNING job.id, name AS queue, data AS payload, retry_count AS retries`;

const THIS_RUN = "name = $1 AND id = $2 AND retry_count = $3 AND state = 'active'";

/**
 * The job queue. pg-boss stores, retries and expires the jobs. Version 10 cannot renew a running
 * job's lease or merge jobs, so those statements are written here, against its pinned schema.
 */
export class Jobs {
  private constructor(
    private readonly boss: PgBoss,
    private readonly pool: pg.Pool,
  ) {}

  static async open(pool: pg.Pool): Promise<Jobs> {
    await inTurn(pool, async (client) => {
      const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = 'pgboss'");
      // These plans end with a COMMIT, so the queues need a transaction of their own.
      if (rowCount === 0) await client.query(PgBoss.getConstructionPlans());
    });
    const db = executorFor(pool);
    const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
    await inTurn(pool, async (client) => {
      for (const name of QUEUE_NAMES) {
        await client.query("SELECT pgboss.create_queue($1, $2)", [name, QUEUE_OPTIONS]);
      }
    });
    return new Jobs(boss, pool);
  }

  /** Stores a job that exists only if `tx` commits. It runs at least once, and may run twice. */
  async enqueue<Queue extends QueueName>(
    tx: Transaction,
    queue: Queue,
    payload: Payloads[Queue],
    { key, startAfter, priority = 0 }: EnqueueOptions = {},
  ): Promise<void> {
    const executeSql = async (sql: string, values: unknown[]) => ({
      rows: await tx.$queryRawUnsafe<unknown[]>(sql, ...values.map((value) => value ?? null)),
    });
    await this.boss.send(queue, payload, {
      singletonKey: key,
      startAfter,
      priority,
      db: { executeSql },
    });
  }

  /** Stores the jobs of a backup, in the transaction that restores their rows. */
  async restore(client: pg.ClientBase, jobs: UnfinishedJob[]): Promise<void> {
    await this.boss.insert(jobs, { db: executorFor(client) });
  }

  async queuesWithDueJobs(): Promise<QueueName[]> {
    const { rows } = await this.pool.query<{ name: QueueName }>(
      `SELECT DISTINCT name FROM pgboss.job WHERE name = ANY($1) AND ${IS_DUE}`,
      [QUEUE_NAMES],
    );
    return rows.map((row) => row.name);
  }

  async claim(queue: QueueName): Promise<Job | undefined> {
    return (await this.pool.query<Job>(CLAIM, [queue, QUEUES[queue].overlaps])).rows[0];
  }

  /** Whether the job is still this worker's. */
  async renew(job: Job): Promise<boolean> {
    const { rowCount } = await this.pool.query(
      `UPDATE pgboss.job SET started_on = now() WHERE ${THIS_RUN}`,
      [job.queue, job.id, job.retries],
    );
    return rowCount === 1;
  }

  async complete(job: Job): Promise<void> {
    await this.pool.query(`DELETE FROM pgboss.job WHERE ${THIS_RUN}`, [
      job.queue,
      job.id,
      job.retries,
    ]);
  }

  async retryLater(job: Job): Promise<void> {
    if (await this.renew(job)) await this.boss.fail(job.queue, job.id);
  }

  /** Puts back the jobs of workers that have died. */
  async reclaimExpired(): Promise<void> {
    await this.boss.expire();
  }

  /** Clears away the jobs that ran out of retries long ago. */
  async prune(): Promise<void> {
    await this.boss.maintain();
  }

  async states(): Promise<QueueState[]> {
    const { rows } = await this.pool.query<QueueState>(
      `SELECT queue,
         count(DISTINCT coalesce(singleton_key, id::text)) FILTER (WHERE ${IS_DUE})::int AS due,
         count(id) FILTER (WHERE state = 'active')::int AS running,
         count(id) FILTER (WHERE state = 'failed')::int AS failed,
         coalesce(extract(epoch FROM now() - min(start_after) FILTER (WHERE ${IS_DUE})), 0)::float
           AS "oldestDueSeconds"
       FROM unnest($1::text[]) queue LEFT JOIN pgboss.job ON name = queue GROUP BY queue`,
      [QUEUE_NAMES],
    );
    return rows;
  }
}
