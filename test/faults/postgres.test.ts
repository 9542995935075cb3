import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { QUEUE_NAMES } from "../../src/runtime/queue/queues.js";
import { openTestApp } from "../support/app.js";
import { Caller } from "../support/classroom.js";
import { freshDataDir } from "../support/data-dir.js";
import { freePort } from "../support/ports.js";
import { startPostgres } from "../support/postgres.js";
import { runCommand, Service } from "../support/processes.js";

const ANSWER = "The axis is tilted, so winter light arrives at a low angle.";
// A worker lowers its own priority, so it waits for the file that runs beside this one.
vi.setConfig({ testTimeout: 900_000 });
const eventually = (read) => expect.poll(read, { timeout: 600_000, interval: 100 });

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

async function start(args, variables) {
  const service = new Service(args, variables);
  onTestFinished(() => service.stop("SIGKILL"));
  await service.start();
  return service;
}

/** A web process with no worker, and an assignment that a key has made on it. */
async function openInstall(database) {
  const PORT = String(await freePort());
  const variables = {
    ...database,
    PORT,
    COMARKER_ENCODER: "none",
    COMARKER_READER: "none",
    COMARKER_THREADS: "1",
  };
  const web = await start(["serve", "--no-worker"], variables);
  const key = await runCommand(["api-key", "create", "--name", "test"], variables);
  const caller = new Caller(`http://127.0.0.1:${PORT}`, key);
  return { variables, web, caller, assignmentId: await caller.createAssignment() };
}

test("processes that start at once on an empty database all come up", async () => {
  for (let round = 0; round < 3; round++) {
    const env = {
      DATABASE_URL: await postgres.createDatabase(),
      COMARKER_SECRET: "a secret for this test alone",
    };
    const apps = await Promise.all(Array.from({ length: 6 }, () => openTestApp(env)));
    for (const app of apps) {
      expect((await app.jobs.boss.getQueues()).map(({ name }) => name).sort()).toEqual(
        QUEUE_NAMES.toSorted(),
      );
      await app.close();
    }
  }
});

test("a killed training run is taken again, and the earlier model serves until it ends", async () => {
  const { variables, caller, assignmentId } = await openInstall({
    DATABASE_URL: await postgres.createDatabase(),
    COMARKER_SECRET: "a secret for this test alone",
  });
  const before = await caller.scoreText(assignmentId, ANSWER);
  const worker = await start(["worker"], variables);
  const run = await caller.train(assignmentId, { scorer: "GA_BILSTM", epochs: 12 });
  await eventually(async () => (await run()).progress).toBeGreaterThan(0);
  await worker.stop("SIGKILL");

  expect(await run()).toMatchObject({ status: "RUNNING" });
  expect(await caller.scoreText(assignmentId, ANSWER)).toEqual(before);

  await worker.start();
  await eventually(run).toEqual({ status: "SUCCEEDED", progress: 1 });
  expect(await caller.scoreText(assignmentId, ANSWER)).not.toEqual(before);
});

test("an embedded install moves to PostgreSQL with its keys, models, times and waiting work", async () => {
  const dataDir = await freshDataDir();
  onTestFinished(() => dataDir.remove());
  const { variables, web, caller, assignmentId } = await openInstall({
    COMARKER_DATA_DIR: dataDir.path,
  });
  const score = await caller.scoreText(assignmentId, ANSWER);
  const keys = () =>
    fetch(`http://127.0.0.1:${variables.PORT}/lti/keys`).then((reply) => reply.json());
  const published = await keys();
  const { id, submittedAt } = await caller.ask(
    "mutation ($input: SubmitInput!) { submit(input: $input) { id submittedAt } }",
    { input: { assignmentId, text: ANSWER, student: "17" } },
  );
  const file = join(dataDir.path, "move.backup");
  await runCommand(["backup", file], variables);
  await web.stop();

  const moved = {
    ...variables,
    DATABASE_URL: await postgres.createDatabase(),
    COMARKER_SECRET: readFileSync(join(dataDir.path, "secret"), "utf8"),
  };
  await runCommand(["restore", file], moved);
  await start(["serve"], moved);

  expect(await caller.scoreText(assignmentId, ANSWER)).toEqual(score);
  expect(await keys()).toEqual(published);
  await eventually(() =>
    caller.ask("query ($id: ID!) { submission(id: $id) { state submittedAt } }", { id }),
  ).toEqual({ state: "GRADED", submittedAt });
  expect(await runCommand(["doctor"], moved)).toMatch(
    /ok +Database: PostgreSQL[^]*ok +Signing key/,
  );
  await expect(
    runCommand(["doctor"], { ...moved, COMARKER_SECRET: "some other secret altogether" }),
  ).rejects.toMatchObject({ code: 1, stdout: expect.stringMatching(/failed +Signing key/) });
});
