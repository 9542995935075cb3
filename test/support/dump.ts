/** Every row of every table, as text, by table. */
export async function dumpTables(db): Promise<Record<string, string[]>> {
  const tables = await db.$queryRaw`
    SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE '\\_%'`;
  const dump = {};
  for (const { tablename } of tables) {
    const rows = await db.$queryRawUnsafe(`SELECT to_json(t)::text AS row FROM "${tablename}" t`);
    dump[tablename] = rows.map(({ row }) => row).sort();
  }
  return dump;
}

export async function tablesHolding(db, text: string): Promise<string[]> {
  const dump = await dumpTables(db);
  return Object.keys(dump)
    .filter((table) => dump[table].some((row) => row.includes(text)))
    .sort();
}
