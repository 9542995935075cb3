import type { Logger } from "pino";
import type { Database } from "./db/database.js";
import type { Lms } from "./lms/lms.js";
import type { Metrics } from "./metrics.js";
import type { Jobs } from "./queue/jobs.js";
import type { Settings } from "./settings.js";

/** What a process works with. All that must outlive the process is in `db`. */
export interface Runtime {
  db: Database;
  jobs: Jobs;
  lms: Lms;
  settings: Settings;
  log: Logger;
  metrics: Metrics;
  now(): Date;
  /** A whole number from 0 to below `count`, which nobody can foresee. */
  draw(count: number): number;
}

/** The parts of the runtime that a function uses, so that its signature says what it can touch. */
export type Needs<Part extends keyof Runtime> = Pick<Runtime, Part>;
