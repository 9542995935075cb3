import type pg from "pg";
import { v7 as risingId } from "uuid";

/** Adds to the install's audit trail, for the commands that work on the tables themselves. */
export async function recordInTrail(
  client: Pick<pg.ClientBase, "query">,
  action: "BACKUP_MADE" | "BACKUP_RESTORED",
  detail: object | null = null,
): Promise<void> {
  await client.query(
    `INSERT INTO "AuditEvent" (id, action, detail, "createdAt") VALUES ($1, $2, $3, clock_timestamp())`,
    [risingId(), action, detail],
  );
}
