import type pg from "pg";
import { readMigrations } from "../runtime/db/migration-files.js";

export interface Table {
  name: string;
  rowsInABatch: number;
}

const ROWS_IN_A_BATCH = 500;
/** A file can run to many megabytes, and a reading to one. */
const LARGE_ROWS = new Map([
  ["ModelFile", 1],
  ["Picture", 1],
  ["Upload", 1],
  ["Reading", 25],
]);

/** Comarker's tables, as the database has them now. Any that no migration names are not ours. */
export async function listTables(client: pg.ClientBase): Promise<Table[]> {
  const { rows } = await client.query<{ name: string }>(`
    SELECT table_name::text AS name
    FROM information_schema.columns WHERE table_schema = current_schema()
    GROUP BY table_name ORDER BY table_name`);
  const migrations = readMigrations();
  return rows
    .filter(({ name }) => migrations.some(({ sql }) => sql.includes(`"${name}"`)))
    .map(({ name }) => ({ name, rowsInABatch: LARGE_ROWS.get(name) ?? ROWS_IN_A_BATCH }));
}

/** Our tables refer to each other in circles, so no order of loading satisfies the foreign keys. */
export async function withoutForeignKeys(
  client: pg.ClientBase,
  tables: string[],
  load: () => Promise<void>,
): Promise<void> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
         pg_get_constraintdef(oid)) AS add
     FROM pg_constraint
     WHERE contype = 'f' AND conrelid IN (SELECT quote_ident(unnest($1::text[]))::regclass)`,
    [tables],
  );
  for (const key of keys) await client.query(key.drop);
  await load();
  for (const key of keys) await client.query(key.add);
}
