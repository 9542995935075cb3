import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import { inTransaction } from "../runtime/db/connection.js";
import { appliedMigrations, migrationsAfter } from "../runtime/db/migrate.js";
import { syncToDisk } from "../runtime/disk.js";
import { AppError } from "../runtime/errors.js";
import { recordedErasures } from "./erasures.js";
import { FORMAT } from "./format.js";
import { listTables, type Table } from "./tables.js";

async function* readRows(client: pg.ClientBase, table: Table): AsyncGenerator<string[]> {
  const name = pg.escapeIdentifier(table.name);
  await client.query(`DECLARE batch CURSOR FOR SELECT (${name}.*)::text AS row FROM ${name}`);
  for (;;) {
    const { rows } = await client.query<{ row: string }>(`FETCH ${table.rowsInABatch} FROM batch`);
    if (rows.length === 0) break;
    yield rows.map(({ row }) => row);
  }
  await client.query("CLOSE batch");
}

async function* backupLines(client: pg.ClientBase, source?: string): AsyncGenerator<string> {
  const line = (value: object) => `${JSON.stringify(value)}\n`;
  const migrations = await appliedMigrations(client);
  if (migrations.length === 0) {
    throw new AppError(
      "NOT_FOUND",
      "Comarker has never used this database. Set DATABASE_URL or COMARKER_DATA_DIR as the server has it.",
    );
  }
  migrationsAfter(migrations);
  const createdAt = new Date();
  yield line({
    ...FORMAT,
    createdAt,
    migrations,
    source,
    erasures: await recordedErasures(client),
  });
  for (const table of await listTables(client)) {
    for await (const rows of readRows(client, table)) yield line({ table: table.name, rows });
  }
  // The rows say what is left to do, and this job queues it.
  yield line({ jobs: [{ name: "resume", data: {}, priority: 0, startAfter: createdAt }] });
}

/**
 * Writes every row as of one moment. It migrates nothing, so it is safe before
 * an upgrade, and it replaces an earlier file only once the new one is whole.
 */
export async function backUp(pool: pg.Pool, path: string, source?: string): Promise<void> {
  // write-file-atomic, which makes our other files, takes only a whole buffer. A backup may not fit in one.
  const partial = `${path}.${process.pid}.partial`;
  try {
    await inTransaction(pool, async (client) => {
      await client.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      const file = createWriteStream(partial, { mode: 0o600, flush: true });
      await pipeline(backupLines(client, source), createGzip(), file);
    });
    await rename(partial, path);
    syncToDisk(dirname(path));
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    const { syscall, code } = cause as NodeJS.ErrnoException;
    if (!syscall) throw cause;
    throw new AppError("FILE_INACCESSIBLE", `${path} cannot be written (${String(code)}).`, {
      cause,
    });
  }
}
