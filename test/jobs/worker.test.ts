import { once } from "node:events";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { QUEUE_NAMES } from "../../src/jobs/queues.js";
import { JobWorker } from "../../src/jobs/worker.js";
import { openTestApp } from "../support/app.js";

let app;
let workers = [];
beforeAll(async () => {
  app = await openTestApp({ COMARKER_LOG_LEVEL: "silent" });
});
afterEach(async () => {
  await Promise.all(workers.map((worker) => worker.stop()));
  workers = [];
  await app.db.$executeRaw`DELETE FROM pgboss.job`;
});
afterAll(() => app.close());

function startWorker(handlers) {
  const idle = Object.fromEntries(QUEUE_NAMES.map((queue) => [queue, async () => undefined]));
  workers.push(new JobWorker(app, { ...idle, ...handlers }));
  return workers.at(-1);
}
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const refresh = (questionId, options = {}) =>
  app.jobs.enqueue(app.db, "refresh", { questionId }, { key: questionId, ...options });
const claimed = async (queue) => (await app.jobs.claim(queue))?.payload;
const stateOf = async (queue) => (await app.jobs.states()).find((state) => state.queue === queue);

test("a job exists only if its transaction commits", async () => {
  await app.db.$transaction((tx) => app.jobs.enqueue(tx, "train", { runId: "kept" }));
  const failing = app.db.$transaction(async (tx) => {
    await app.jobs.enqueue(tx, "train", { runId: "lost" });
    throw new Error("rolled back");
  });
  await expect(failing).rejects.toThrow("rolled back");

  expect([await claimed("train"), await claimed("train")]).toEqual([{ runId: "kept" }, undefined]);
});

test("due jobs with one key run once, and a busy key does not hold up the next", async () => {
  for (const id of ["a", "a", "b", "a"]) await refresh(id);
  await refresh("a", { startAfter: new Date(Date.now() + 3_600_000) });
  expect(await stateOf("refresh")).toMatchObject({ due: 2, running: 0 });

  const first = await app.jobs.claim("refresh");
  await refresh("a");
  expect(first.payload).toEqual({ questionId: "a" });
  expect(await claimed("refresh")).toEqual({ questionId: "b" });
  expect(await claimed("refresh")).toBeUndefined();

  await app.jobs.complete(first);
  await app.jobs.complete(await app.jobs.claim("refresh"));
  expect(await claimed("refresh")).toBeUndefined();
  expect(
    await app.db.$queryRaw`SELECT singleton_key FROM pgboss.job WHERE state = 'created'`,
  ).toEqual([{ singleton_key: "a" }]);
});

test("a higher priority goes first", async () => {
  await app.jobs.enqueue(app.db, "train", { runId: "later" }, { priority: -3 });
  await app.jobs.enqueue(app.db, "train", { runId: "sooner" });
  expect(await claimed("train")).toEqual({ runId: "sooner" });
});

test("a job whose lease ran out goes to another worker, and the first can no longer end it", async () => {
  await refresh("a");
  const abandoned = await app.jobs.claim("refresh");
  await app.db.$executeRaw`UPDATE pgboss.job SET started_on = now() - interval '16 seconds'`;
  await app.jobs.reclaimExpired();
  await eventually(() => claimed("refresh")).toEqual({ questionId: "a" });

  expect(await app.jobs.renew(abandoned)).toBe(false);
  await app.jobs.complete(abandoned);
  await app.jobs.retryLater(abandoned);
  expect(await stateOf("refresh")).toMatchObject({ running: 1 });
});

test("a job that throws runs again", async () => {
  let calls = 0;
  await refresh("a");
  startWorker({
    async refresh() {
      if (++calls === 1) throw new Error("not yet");
    },
  });
  await eventually(() => calls).toBe(2);
  await eventually(() => stateOf("refresh")).toMatchObject({ due: 0, running: 0, failed: 0 });
});

test("long training keeps its lease, starves no other queue, and is handed back at shutdown", async () => {
  const ran = [];
  for (const runId of ["1", "2"]) await app.jobs.enqueue(app.db, "train", { runId });
  const worker = startWorker({
    async train(_app, { runId }, signal) {
      ran.push(`train ${runId}`);
      await once(signal, "abort");
    },
    score: async (_app, { questionId }) => void ran.push(`score ${questionId}`),
  });
  await eventually(() => ran).toEqual(["train 1"]);
  await app.jobs.enqueue(app.db, "score", { questionId: "q" });
  await eventually(() => ran).toEqual(["train 1", "score q"]);

  const leaseStart = () =>
    app.db.$queryRaw`SELECT started_on FROM pgboss.job WHERE name = 'train' AND state = 'active'`;
  const [before] = await leaseStart();
  await eventually(async () => (await leaseStart())[0].started_on > before.started_on).toBe(true);

  await worker.stop();
  await eventually(() => stateOf("train")).toMatchObject({ due: 2, running: 0 });
});
