import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, inTransaction } from "../../../src/runtime/db/connection.js";
import { openDatabase } from "../../../src/runtime/db/database.js";
import { appliedMigrations } from "../../../src/runtime/db/migrate.js";
import { readMigrations } from "../../../src/runtime/db/migration-files.js";
import { createLog } from "../../../src/runtime/log.js";
import { freshDataDir } from "../../support/data-dir.js";

let dataDir, connection;
beforeAll(async () => {
  dataDir = await freshDataDir();
  connection = await connect(
    { dataDir: dataDir.path, databaseConnections: 2 },
    createLog("silent"),
  );
});
afterAll(async () => {
  await connection.close();
  dataDir.remove();
});

const history = () => inTransaction(connection.pool, appliedMigrations);

test("no migration adds a value to an enum, which a restore could not use in its transaction", () => {
  const adding = readMigrations().filter(({ sql }) => /^ALTER TYPE .* ADD VALUE/m.test(sql));
  expect(adding.map(({ name }) => name)).toEqual([]);
});

test("each migration is applied once, and recorded with its checksum", async () => {
  await openDatabase(connection.pool);
  expect(await history()).toEqual(
    readMigrations().map(({ name, checksum }) => ({ name, checksum })),
  );
});

test.each([
  ["DATABASE_TOO_NEW", "9999_from_the_future"],
  ["DATABASE_DIVERGED", readMigrations().at(-1).name],
])("%s: a history with another %s is refused untouched", async (code, name) => {
  const { pool } = connection;
  await pool.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
     VALUES ('other', 'another checksum', $1, now())`,
    [name],
  );
  const before = await history();

  await expect(openDatabase(pool)).rejects.toMatchObject({ code });
  expect(await history()).toEqual(before);
  await pool.query("DELETE FROM _prisma_migrations WHERE id = 'other'");
});
