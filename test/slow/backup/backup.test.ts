import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createApiKey } from "../../../src/access/api-keys.js";
import { backUp } from "../../../src/backup/backup.js";
import { restore } from "../../../src/backup/restore.js";
import { connect } from "../../../src/runtime/db/connection.js";
import { openDatabase } from "../../../src/runtime/db/database.js";
import { createLog } from "../../../src/runtime/log.js";
import { Caller } from "../../support/classroom.js";
import { freshDataDir } from "../../support/data-dir.js";
import { dumpTables } from "../../support/dump.js";
import { markedClass, untilNoJobsAreLeft } from "../../support/marked-class.js";
import { png } from "../../support/png.js";
import { startTestServer } from "../../support/server.js";

const open = (dataDir) => connect({ dataDir, databaseConnections: 2 }, createLog("silent"));

let folder, file, original, target, db;
beforeAll(async () => {
  folder = await freshDataDir();
  file = join(folder.path, "comarker.backup");
  const server = await startTestServer();
  const { app } = server;
  const { lms, teacher } = await markedClass(app);
  await teacher.ask(`mutation { uploadPicture(base64: "${png().toString("base64")}") { id } }`);
  // JSON's null and SQL's are different values, and a float must keep every digit.
  await app.db.$executeRaw`UPDATE "GradebookCell" SET record = 'null'`;
  await app.db.prediction.updateMany({ data: { rawScore: 0.1 + 0.2 } });

  const source = await open(app.settings.dataDir);
  await backUp(source.pool, file);
  original = await dumpTables(app.db);
  await source.close();
  await Promise.all([server.close(), lms.close()]);
  target = await open(folder.path);
  db = await openDatabase(target.pool);
});
afterAll(async () => {
  await target.close();
  folder.remove();
});

const edited = (from, to) => (bytes) => gzipSync(gunzipSync(bytes).toString().replace(from, to));

test.each([
  ["cut short", "BACKUP_DAMAGED", (bytes) => bytes.subarray(0, -4)],
  ["with a changed byte", "BACKUP_DAMAGED", (bytes) => bytes.with(-100, bytes.at(-100) ^ 1)],
  ["that is empty", "BACKUP_DAMAGED", () => ""],
  ["of another kind", "BACKUP_DAMAGED", () => "id,text\n"],
  ["that lacks rows", "BACKUP_DAMAGED", edited(/\{"table":"Person".*\n/, "")],
  ["cut at a line's end", "BACKUP_DAMAGED", edited(/\{"jobs".*\n/, "")],
  ["in a newer format", "BACKUP_TOO_NEW", edited('"version":1', '"version":2')],
  ["with a newer migration", "DATABASE_TOO_NEW", edited('"0001_', '"9999_')],
])("a file %s restores nothing", async (_name, code, spoil) => {
  const spoilt = join(folder.path, "spoilt");
  fs.writeFileSync(spoilt, spoil(fs.readFileSync(file)));

  await expect(restore(target.pool, spoilt)).rejects.toMatchObject({ code });
  expect(Object.values(await dumpTables(db)).flat()).toEqual([]);
});

test("a path that cannot be used is named", async () => {
  const missing = join(folder.path, "no", "such");
  const refusal = { code: "FILE_INACCESSIBLE", message: expect.stringContaining(missing) };
  await expect(restore(target.pool, missing)).rejects.toMatchObject(refusal);
  await expect(backUp(target.pool, missing)).rejects.toMatchObject(refusal);
});

test("every row comes back exactly, and only into an empty database", async () => {
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  await restore(target.pool, file);

  expect(original.ModelFile).not.toEqual([]);
  const noted = await db.auditEvent.deleteMany({ where: { action: "BACKUP_RESTORED" } });
  expect(noted.count).toBe(1);
  expect(await dumpTables(db)).toEqual(original);

  await expect(restore(target.pool, file)).rejects.toMatchObject({ code: "DATABASE_NOT_EMPTY" });
  await db.tenant.deleteMany();
  expect(await db.answer.count(), "the foreign keys are back").toBe(0);
});

test("work that was waiting when the backup was made is done after the restore", async () => {
  const [before, after] = [await startTestServer({}, { worker: false }), await freshDataDir()];
  onTestFinished(after.remove);
  const { token } = await createApiKey(before.app, { name: "Test" });
  const caller = new Caller(before.url, token);
  const assignmentId = await caller.createAssignment();
  await caller.train(assignmentId);
  await caller.ask("mutation ($input: SubmitInput!) { submit(input: $input) { id } }", {
    input: { assignmentId, student: "ada", text: "The axis is tilted." },
  });
  await backUp(before.app.jobs.pool, file);
  await before.close();

  const restored = await open(after.path);
  await restore(restored.pool, file);
  await restored.close();
  const { app, close } = await startTestServer({ COMARKER_DATA_DIR: after.path });
  onTestFinished(close);
  await untilNoJobsAreLeft(app);
  expect(await app.db.trainingRun.findMany()).toMatchObject([{ status: "SUCCEEDED" }]);
  expect(await app.db.answer.count({ where: { predictionId: { not: null } } })).toBe(1);
});
