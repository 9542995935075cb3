import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/ports.js";
import { startPostgres } from "../support/postgres.js";
import { Service } from "../support/processes.js";
import { startBalancer } from "./balancer.js";
import {
  expectNothingLost,
  expectNothingPrivateLogged,
  kill,
  runStorm,
  SEED,
  STORM_TIMEOUT_MS,
  STORM_VARIABLES,
  STUDENTS,
} from "./storm.js";

/** They all start at once on an empty database, so they also race to migrate it. */
async function startAll(services): Promise<void> {
  onTestFinished(() => Promise.all(services.map((service) => service.stop("SIGKILL"))));
  await Promise.all(services.map((service) => service.start()));
}

function watch(config): pg.Pool {
  const pool = new pg.Pool({ ...config, max: 1 }).on("error", () => undefined);
  onTestFinished(() => pool.end());
  return pool;
}

async function expectCleanExits(services): Promise<void> {
  const codes = await Promise.all(services.map((service) => service.stop()));
  expect(codes).toEqual(services.map(() => 0));
}

test(
  `on PostgreSQL, ${STUDENTS} students lose nothing to kills, restarts and a failing LMS (seed ${SEED})`,
  { timeout: STORM_TIMEOUT_MS },
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const ports = [await freePort(), await freePort()];
    const balancer = await startBalancer(ports);
    onTestFinished(() => balancer.close());
    const variables = {
      ...STORM_VARIABLES,
      DATABASE_URL: await postgres.createDatabase(),
      COMARKER_SECRET: "a secret for this test alone",
      COMARKER_PUBLIC_URL: balancer.url,
    };
    const webs = ports.map(
      (port) => new Service(["serve", "--no-worker"], { ...variables, PORT: String(port) }),
    );
    const workers = [1, 2].map(() => new Service(["worker"], variables));
    const services = [...webs, ...workers];
    await startAll(services);

    const storm = await runStorm({
      variables,
      pool: watch({ connectionString: variables.DATABASE_URL }),
      students: STUDENTS,
      faults: [
        ...webs.map((web) => ({ after: "Submission", strike: kill(web) })),
        ...workers.map((worker) => ({ after: "Grade", strike: kill(worker) })),
        { after: "Submission", strike: kill(...webs) },
        { after: "Grade", strike: kill(...workers) },
        { after: "Grade", strike: kill(...services) },
        { after: "Submission", strike: () => postgres.crashAndRestart() },
        { after: "Grade", strike: () => postgres.crashAndRestart() },
      ],
    });

    await expectNothingLost(storm);
    expectNothingPrivateLogged(storm, services);
    await expectCleanExits(services);
  },
);

const EMBEDDED_STUDENTS = Math.ceil(STUDENTS / 3);

test(
  `on the embedded database, ${EMBEDDED_STUDENTS} students lose nothing to kills and a failing LMS (seed ${SEED})`,
  { timeout: STORM_TIMEOUT_MS },
  async () => {
    const dataDir = mkdtempSync(join(tmpdir(), "comarker-test-"));
    onTestFinished(() => rmSync(dataDir, { recursive: true }));
    const variables = {
      ...STORM_VARIABLES,
      COMARKER_DATA_DIR: dataDir,
      PORT: String(await freePort()),
    };
    const server = new Service(["serve"], variables);
    await startAll([server]);

    const storm = await runStorm({
      variables,
      pool: watch({ host: join(dataDir, "socket"), port: 5432, user: "postgres" }),
      students: EMBEDDED_STUDENTS,
      faults: ["Submission", "Grade", "Grade"].map((after) => ({ after, strike: kill(server) })),
    });

    await expectNothingLost(storm);
    expectNothingPrivateLogged(storm, [server]);
    await expectCleanExits([server]);
  },
);
