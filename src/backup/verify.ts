import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import { connect } from "../runtime/db/connection.js";
import { restore } from "./restore.js";

export interface Verified {
  madeAt: Date;
  people: number;
  submissions: number;
  grades: number;
  models: number;
}

/** Restores a backup into an embedded database in a temporary folder, which it then deletes. */
export async function verifyBackup(path: string, log: Logger, stop: Promise<unknown>) {
  const dataDir = await mkdtemp(join(tmpdir(), "comarker-verify-"));
  try {
    const connection = await connect({ dataDir, databaseConnections: 2 }, log);
    const tried = async (): Promise<Verified> => {
      const madeAt = await restore(connection.pool, path);
      const { rows } = await connection.pool.query<Omit<Verified, "madeAt">>(`SELECT
        (SELECT count(*)::int FROM "Person") AS people,
        (SELECT count(*)::int FROM "Submission") AS submissions,
        (SELECT count(*)::int FROM "Grade") AS grades,
        (SELECT count(*)::int FROM "ModelFile") AS models`);
      return { madeAt, people: 0, submissions: 0, grades: 0, models: 0, ...rows[0] };
    };
    return await Promise.race([tried().finally(() => connection.close()), stop.then(() => null)]);
  } finally {
    // It holds students' work, so it must not outlast an interrupted run either.
    await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
