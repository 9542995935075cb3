import type { Logger } from "pino";
import { connect } from "./db/connection.js";
import { type Database, openDatabase } from "./db/database.js";
import { Jobs } from "./jobs/jobs.js";
import { type Lms, openLms } from "./platforms/lms.js";
import { ScoringEngine } from "./scoring/engine.js";
import { createLog } from "./server/log.js";
import { createMetrics, type Metrics } from "./server/metrics.js";
import type { Settings } from "./server/settings.js";

/** What application functions are given. All that must outlive the process is in `db`. */
export interface App {
  db: Database;
  jobs: Jobs;
  engine: ScoringEngine;
  lms: Lms;
  settings: Settings;
  log: Logger;
  metrics: Metrics;
  now(): Date;
  close(): Promise<void>;
}

/** Connects to the database and brings it up to date. It serves nothing and runs no jobs. */
export async function openApp(settings: Settings): Promise<App> {
  const log = createLog(settings.logLevel);
  const connection = await connect(settings, log);
  try {
    const db = await openDatabase(connection.pool);
    const jobs = await Jobs.open(connection.pool);
    const app: App = {
      db,
      jobs,
      engine: new ScoringEngine({ db, resources: settings.resources, threads: settings.threads }),
      lms: openLms({ db, settings, now: () => app.now() }),
      settings,
      log,
      metrics: createMetrics(db, jobs),
      now: () => new Date(),
      async close() {
        app.engine.close();
        await app.lms.close();
        await db.$disconnect();
        await connection.close();
      },
    };
    return app;
  } catch (error) {
    await connection.close();
    throw error;
  }
}
