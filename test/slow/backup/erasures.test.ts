import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../models/package-root.js";
import { backUp } from "../../../src/backup/backup.js";
import { erasuresAt, placeOf, withLogin } from "../../../src/backup/erasures.js";
import { restore } from "../../../src/backup/restore.js";
import { erasePerson } from "../../../src/privacy/erase.js";
import { findPeople } from "../../../src/privacy/people.js";
import { connect } from "../../../src/runtime/db/connection.js";
import { openTestApp } from "../../support/app.js";
import { freshDataDir } from "../../support/data-dir.js";
import { tablesHolding } from "../../support/dump.js";
import { importFile } from "../../support/import-file.js";
import { untilNoJobsAreLeft } from "../../support/marked-class.js";
import { useSchool } from "../../support/school.js";
import { startTestServer } from "../../support/server.js";

const school = useSchool();
const ERASED = ["Zanzibar", "Oslo", "Riga"];

let folder;
const file = (name) => join(folder.path, name);

/** The database is held open here, so that each command joins it and need not start it. */
async function install() {
  const app = await openTestApp();
  onTestFinished(() => app.close());
  return app;
}
async function comarker({ settings }, ...words) {
  const main = packagePath("dist/src/cli/main.js");
  const env = {
    COMARKER_DATA_DIR: settings.dataDir,
    COMARKER_ENCODER: "none",
    COMARKER_READER: "none",
  };
  return (await promisify(execFile)(process.execPath, [main, ...words], { env })).stderr;
}
async function placesIn({ db }) {
  const held = [];
  for (const place of [...ERASED, "Bern"]) {
    if ((await tablesHolding(db, place)).length > 0) held.push(place);
  }
  return held;
}

beforeAll(async () => {
  const { app } = school;
  folder = await freshDataDir();
  const key = await school.key();
  const assignment = await key.create();
  await key.submit(assignment, "Tilt in Zanzibar", { student: "s17" });
  await importFile(
    key,
    assignment,
    "text,score,Student ID,Name\nTilt in Oslo,3,s17,\nTilt in Riga,2,,Grace Hopper\nTilt in Bern,1,s18,",
  );
  await untilNoJobsAreLeft(app);
  await comarker(app, "backup", file("older"));
  await backUp(app.jobs.pool, file("moved"), file("gone"));
  for (const text of ["s17", "Grace Hopper"]) {
    await erasePerson(app, (await findPeople(app, text))[0].id);
  }
  await backUp(app.jobs.pool, file("newer"));
});
afterAll(() => folder.remove());

test("a restore asks the install that made the backup whom it has erased since", async () => {
  const app = await install();
  expect(await comarker(app, "restore", file("older"))).toContain(
    `Erasures carried over from ${school.app.settings.dataDir}: 2.`,
  );
  expect(await placesIn(app)).toEqual(["Bern"]);
  expect(await app.db.person.count()).toBe(0);
  expect(
    await app.db.modelVersion.findMany({ where: { markCount: 3 }, select: { file: true } }),
  ).toEqual([{ file: null }]);
});

test("where that is gone it warns, and a newer backup can still be named", async () => {
  const app = await install();
  await expect(
    comarker(app, "restore", file("moved"), "--erasures-from", file("typo")),
  ).rejects.toMatchObject({ stderr: expect.stringContaining("no database is there") });
  expect(await comarker(app, "restore", file("moved"))).toMatch(
    /Warning: .* is back.*carry-erasures/,
  );
  expect(existsSync(file("gone"))).toBe(false);
  expect(await placesIn(app)).toEqual([...ERASED, "Bern"]);

  await comarker(app, "person", "carry-erasures", file("newer"));
  expect(await placesIn(app)).toEqual(["Bern"]);
});

test("a restore that stopped before it could erase is finished by the first worker", async () => {
  const { log } = school.app;
  const target = await connect({ dataDir: folder.path, databaseConnections: 2 }, log);
  onTestFinished(() => target.close());
  await restore(target.pool, file("older"), await erasuresAt(file("newer"), log));
  const { app, close } = await startTestServer({ COMARKER_DATA_DIR: folder.path });
  onTestFinished(close);
  await untilNoJobsAreLeft(app);
  expect(await placesIn(app)).toEqual(["Bern"]);
});

test("a backup holds no password, and only the same server is given one", () => {
  const place = (databaseUrl) => placeOf({ databaseUrl, dataDir: "" });
  expect(place("postgres://app:p@ss@db.example.edu/old?password=x&sslmode=require")).toBe(
    "postgres://app@db.example.edu/old?sslmode=require",
  );
  const now = "postgres://app:secret@db.example.edu/new";
  expect(withLogin("postgres://app@db.example.edu/old", now)).toBe(now.replace("new", "old"));
  expect(withLogin("postgres://app@other.example.edu/old", now)).not.toContain("secret");
});
