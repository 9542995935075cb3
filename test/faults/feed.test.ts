// The feed on a real PostgreSQL, where transactions commit in another order than they began.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createApiKey } from "../../src/access/api-keys.js";
import { holdPolicy } from "../../src/access/policy.js";
import { backUp } from "../../src/backup/backup.js";
import { restore } from "../../src/backup/restore.js";
import { publish } from "../../src/events/publish.js";
import { changePolicy } from "../../src/platforms/policy.js";
import { connect } from "../../src/runtime/db/connection.js";
import { createLog } from "../../src/runtime/log.js";
import { EVENT, Mirror } from "../support/mirror.js";
import { startPostgres } from "../support/postgres.js";
import { clientOf, GOOD, until } from "../support/school.js";
import { startTestServer } from "../support/server.js";
import { subscribe } from "../support/subscription.js";

const WRITERS = 8;
const MARKS_EACH = Number(process.env.COMARKER_FEED_MARKS ?? 12);
const serverOn = (DATABASE_URL) =>
  startTestServer(
    {
      DATABASE_URL,
      COMARKER_SECRET: "a secret for this test alone",
      COMARKER_KEY_REQUESTS_PER_MINUTE: "1000000",
    },
    { worker: false },
  );

let postgres, servers, app;
beforeAll(async () => {
  postgres = await startPostgres();
  const url = await postgres.createDatabase();
  servers = [await serverOn(url), await serverOn(url)];
  app = servers[0].app;
});
afterAll(async () => {
  await Promise.all(servers.map((server) => server.close()));
  await postgres.stop();
});

async function workspace() {
  const { token, key } = await createApiKey(app, { name: "Test", scopes: ["MANAGE", "AUDIT"] });
  const clients = servers.map(({ url }) => clientOf(url, token));
  const assignment = await clients[0].create();
  return { token, clients, assignment, tenantId: key.tenantId };
}

/** A transaction that has done its work, and ends only when told how. */
async function heldOpen(work) {
  let end, ready;
  const isReady = new Promise((resolve) => (ready = resolve));
  const done = app.db.$transaction(async (tx) => {
    await work(tx);
    await new Promise((commit, rollBack) => ready((end = { commit, rollBack })));
  });
  await Promise.race([isReady, done]);
  return (how) => (end[how](), how === "commit" ? done : done.catch(() => undefined));
}

test("an event that commits late is not left behind a reader, and one rolled back never shows", async () => {
  const { clients, tenantId } = await workspace();
  const told = (id) =>
    heldOpen((tx) =>
      publish(app, tx, { id, tenantId, courseId: null }, [{ type: "ASSIGNMENT_DELETED" }]),
    );
  const mirror = new Mirror();
  const news = async () => (await mirror.follow(clients[1])).map((event) => event.assignmentId);

  const [first, second, third] = [await told("first"), await told("second"), await told("third")];
  await third("commit");
  expect(await news()).toEqual(["third"]);
  await second("rollBack");
  await first("commit");
  expect(await news()).toEqual(["first"]);
});

test("under many writers, a poller and a subscriber each get every grade once, in one order", async () => {
  const { clients, assignment } = await workspace();
  const ids = [];
  for (let n = 0; n < WRITERS; n++)
    ids.push(await clients[0].submit(assignment, GOOD, { student: `s${n}` }));
  const [polled, streamed] = [new Mirror(), new Mirror()];

  let isWriting = true;
  const polling = (async () => {
    while (isWriting) await polled.follow(clients[0]);
    await polled.follow(clients[0]);
  })();
  const streaming = (async () => {
    const query = `subscription { events(after: "0") { cursor node { ${EVENT} } } }`;
    for await (const { data } of subscribe(clients[1], query)) {
      streamed.apply(data.events);
      if (streamed.events.length === WRITERS * MARKS_EACH) return;
    }
  })();
  await Promise.all(
    ids.map(async (id, writer) => {
      for (let n = 0; n < MARKS_EACH; n++) await clients[writer % 2].mark(id, n % 4);
    }),
  );
  isWriting = false;
  await polling;

  const grades = await app.db.grade.findMany({ where: { submissionId: { in: ids } } });
  expect(grades).toHaveLength(WRITERS * MARKS_EACH);
  expect(polled.events.map(({ gradeId }) => gradeId).sort()).toEqual(
    grades.map(({ id }) => id).sort(),
  );
  await streaming;
  expect(streamed.events).toEqual(polled.events);
  expect(await new Mirror().follow(clients[0])).toEqual(polled.events);
});

test("a change of policy waits for a release that is under way", async () => {
  const { tenantId } = await workspace();
  const release = await heldOpen((tx) => holdPolicy(tx, tenantId));
  const changing = changePolicy(servers[1].app, tenantId, { requiresPerson: true });
  await until(
    () => app.jobs.pool.query("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"),
    ({ rowCount }) => rowCount === 1,
  );
  await release("commit");
  expect(await changing).toMatchObject({ requiresPerson: true });
});

test("a cursor outlasts a restore, even one from after the backup", async () => {
  const folder = mkdtempSync(join(tmpdir(), "comarker-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { token, clients, assignment } = await workspace();
  const id = await clients[0].submit(assignment, GOOD, { student: "ada" });
  const latest = async () => (await clients[0].one("{ events { latestCursor } }")).latestCursor;
  await clients[0].mark(id, 0);
  const early = await latest();
  await clients[0].mark(id, 1);
  const atBackup = await latest();
  await backUp(app.jobs.pool, join(folder, "backup"));
  for (const score of [2, 0, 2]) await clients[0].mark(id, score);
  const lost = await latest();

  const databaseUrl = await postgres.createDatabase();
  const settings = { databaseUrl, dataDir: folder, databaseConnections: 2 };
  const target = await connect(settings, createLog("silent"));
  await restore(target.pool, join(folder, "backup")).finally(() => target.close());
  const restored = await serverOn(databaseUrl);
  servers.push(restored);
  const client = clientOf(restored.url, token);
  await client.mark(id, 3);

  const after = async (cursor) => {
    const page = await client.one(`{ events(after: "${cursor}") { restoredAt nodes { points } } }`);
    return [page.nodes.map(({ points }) => points), page.restoredAt !== null];
  };
  expect(await after(early)).toEqual([[1, 3], false]);
  expect(await after(atBackup)).toEqual([[3], false]);
  expect(await after(lost)).toEqual([[3], true]);
});
