import pg from "pg";
import { inTransaction } from "../runtime/db/connection.js";
import {
  type AppliedMigration,
  appliedMigrations,
  applyMigrations,
  lockMigrations,
  migrate,
  migrationsAfter,
} from "../runtime/db/migrate.js";
import { AppError } from "../runtime/errors.js";
import { Jobs, throughClient } from "../runtime/queue/jobs.js";
import { recordErasures } from "./erasures.js";
import { damaged, type Erasure, type Header, openBackup } from "./format.js";
import { listTables, withoutForeignKeys } from "./tables.js";
import { recordInTrail } from "./trail.js";

/** A database that Comarker has only started on will do, unless it is ahead of the backup. */
async function requireEmpty(client: pg.ClientBase, applied: AppliedMigration[], header: Header) {
  migrationsAfter(applied);
  if (applied.length === 0) return;
  const { rowCount } = await client.query('SELECT FROM "Tenant" LIMIT 1');
  if (rowCount === 0 && applied.length <= header.migrations.length) return;
  throw new AppError(
    "DATABASE_NOT_EMPTY",
    "This database is in use, and was left untouched. Restore into a new database or data folder.",
  );
}

/**
 * Loads a backup into the tables of the release that made it, then migrates them. It is one
 * transaction, so a damaged file restores nothing. The result is when the backup was made.
 * Later `erasures` are recorded in it too, and the job that follows a restore carries them out.
 */
export async function restore(
  pool: pg.Pool,
  path: string,
  erasures: Erasure[] = [],
): Promise<Date> {
  const { header, batches } = await openBackup(path);
  const later = new Set(migrationsAfter(header.migrations).map(({ name }) => name));
  // Checked before the queue's tables are made, so that a refusal changes nothing.
  await inTransaction(pool, async (client) => {
    await requireEmpty(client, await appliedMigrations(client), header);
  });
  const jobs = await Jobs.open(pool);

  await inTransaction(pool, async (client) => {
    const applied = await lockMigrations(client);
    await requireEmpty(client, applied, header);
    const missing = migrationsAfter(applied).filter(({ name }) => !later.has(name));
    await applyMigrations(client, missing);

    const tables = (await listTables(client)).map(({ name }) => name);
    const allTables = tables.map(pg.escapeIdentifier).join(", ");
    await client.query(`TRUNCATE ${allTables}`);
    await withoutForeignKeys(client, tables, async () => {
      for await (const batch of batches) {
        if ("jobs" in batch) await jobs.boss.insert(batch.jobs, { db: throughClient(client) });
        else if (tables.includes(batch.table)) await insertRows(client, batch.table, batch.rows);
        else throw damaged(path);
      }
    }).catch((error: unknown) => {
      // Classes 22 and 23 are bad values and broken constraints, which no whole backup has.
      const isBadRow = error instanceof pg.DatabaseError && /^2[23]/.test(error.code ?? "");
      throw isBadRow ? damaged(path, error) : error;
    });
    await client.query(`ANALYZE ${allTables}`);
    await migrate(client);
    await recordErasures(client, erasures);
    await recordInTrail(client, "BACKUP_RESTORED", { madeAt: header.createdAt });
  });
  return new Date(header.createdAt);
}

async function insertRows(client: pg.ClientBase, table: string, rows: string[]): Promise<void> {
  const name = pg.escapeIdentifier(table);
  await client.query(`INSERT INTO ${name} SELECT * FROM unnest($1::text[]::${name}[])`, [rows]);
}
