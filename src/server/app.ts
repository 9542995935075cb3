import { randomInt } from "node:crypto";
import { ScoringEngine, type WithEngine } from "../engine/engine.js";
import { connect } from "../runtime/db/connection.js";
import { openDatabase } from "../runtime/db/database.js";
import { storageFull } from "../runtime/disk.js";
import { openLms } from "../runtime/lms/lms.js";
import { createLog } from "../runtime/log.js";
import { createMetrics } from "../runtime/metrics.js";
import { Jobs } from "../runtime/queue/jobs.js";
import type { Runtime } from "../runtime/runtime.js";
import type { Settings } from "../runtime/settings.js";

/** One whole process. Each function below this folder is given only the parts that it names. */
export interface App extends Runtime, WithEngine {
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
      engine: new ScoringEngine({ db, ...settings }),
      lms: openLms({ db, settings, now: () => app.now() }),
      settings,
      log,
      metrics: createMetrics(db, jobs, settings),
      now: () => new Date(),
      draw: (count: number) => randomInt(count),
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
    throw storageFull(error) ?? error;
  }
}
