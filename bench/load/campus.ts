import pg from "pg";
import { startSandbox } from "../../lti/sandbox/index.js";
import { type Classroom, openClassroom, type Quiz } from "../../test/support/classroom.js";
import { WORK_LEFT } from "../../test/support/marked-class.js";
import { freePort } from "../../test/support/ports.js";
import { type Postgres, startPostgres } from "../../test/support/postgres.js";
import { runCommand, Service } from "../../test/support/processes.js";
import { until } from "./measuring.js";

/** An LMS across a campus network. */
const LMS_LATENCY_MS = 20;

export interface Campus {
  room: Classroom;
  web: Service;
  workers: Service[];
  postgres: Postgres;
  pool: pg.Pool;
  variables: NodeJS.ProcessEnv;
}

export function untilIdle(pool: pg.Pool): Promise<void> {
  return until(async () => {
    const { rowCount } = await pool.query(`${WORK_LEFT}
      UNION ALL SELECT FROM "Answer" WHERE state = 'RECEIVED' LIMIT 1`);
    return rowCount === 0;
  }, "the queues to empty");
}

/** Runs `work` on PostgreSQL, a web process, workers and a Moodle course with a trained question. */
export async function onCampus<T>(
  quiz: Quiz,
  workerCount: number,
  work: (campus: Campus) => Promise<T>,
  settings: NodeJS.ProcessEnv = {},
): Promise<T> {
  const postgres = await startPostgres();
  const lms = await startSandbox({ dialect: "moodle" });
  const variables = {
    DATABASE_URL: await postgres.createDatabase(),
    PORT: String(await freePort()),
    COMARKER_SECRET: "a secret for this benchmark alone",
    COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1",
    ...settings,
  };
  const pool = new pg.Pool({ connectionString: variables.DATABASE_URL, max: 1 });
  const web = new Service(["serve", "--no-worker"], variables);
  const workers = Array.from({ length: workerCount }, () => new Service(["worker"], variables));
  try {
    await Promise.all([web, ...workers].map((service) => service.start()));
    const room = await openClassroom(
      lms,
      await runCommand(["platform", "invite"], variables),
      quiz,
    );
    const run = await room.teacher.train(room.assignmentId);
    await untilIdle(pool);
    if ((await run()).status !== "SUCCEEDED") throw new Error("The model did not train.");
    lms.latencyMs = LMS_LATENCY_MS;
    return await work({ room, web, workers, postgres, pool, variables });
  } finally {
    await Promise.all([
      ...[web, ...workers].map((service) => service.stop()),
      pool.end(),
      lms.close(),
    ]);
    await postgres.stop();
  }
}
