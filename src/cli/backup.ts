import { join } from "node:path";
import { Command } from "commander";
import type pg from "pg";
import type { Logger } from "pino";
import { backUp } from "../backup/backup.js";
import { erasuresAt, placeOf, withLogin, withoutPassword } from "../backup/erasures.js";
import { type Erasure, openBackup } from "../backup/format.js";
import { restore } from "../backup/restore.js";
import { recordInTrail } from "../backup/trail.js";
import { verifyBackup } from "../backup/verify.js";
import { repeatErasures } from "../privacy/erase.js";
import { connect } from "../runtime/db/connection.js";
import { AppError } from "../runtime/errors.js";
import { createLog } from "../runtime/log.js";
import { readSettings, type Settings } from "../runtime/settings.js";
import { untilStopped } from "./until-stopped.js";
import { withApp } from "./with-app.js";

/** Unlike `withApp`, it applies no migration. */
async function withPool<T>(settings: Settings, work: (pool: pg.Pool) => Promise<T>): Promise<T> {
  const connection = await connect(settings, createLog(settings.logLevel));
  return work(connection.pool).finally(() => connection.close());
}

function secretPlace({ dataDir }: Settings): string {
  return process.env.COMARKER_SECRET ? "COMARKER_SECRET" : join(dataDir, "secret");
}

export function backupCommand(): Command {
  return new Command("backup")
    .description("Write everything in the database to one file. The server may keep running.")
    .argument("<file>", "where to write it")
    .option("--verify", "write nothing, and check that an existing backup can be restored")
    .action((file: string, { verify }: { verify?: true }) => (verify ? check(file) : write(file)));
}

async function write(file: string) {
  const settings = readSettings(process.env);
  await withPool(settings, async (pool) => {
    await backUp(pool, file, placeOf(settings));
    // A backup must still succeed from a full disk, a standby, or the tables of an earlier release.
    await recordInTrail(pool, "BACKUP_MADE").catch(() =>
      console.error(
        "Warning: The database took no note of this backup, so the audit trail and the metric of its age miss it. That is expected before an upgrade.",
      ),
    );
  });
  console.error(`Wrote ${file}. It does not hold the secret: keep ${secretPlace(settings)} too.`);
}

async function check(file: string) {
  // Before a database is made for it, which takes seconds.
  await openBackup(file);
  const verified = await verifyBackup(file, createLog("error"), untilStopped());
  if (!verified) process.exit(130);
  const { madeAt, ...counts } = verified;
  const held = Object.entries(counts).map(([name, count]) => `${name}: ${count}`);
  console.error(`${file}, made at ${madeAt.toISOString()}, can be restored (${held.join(", ")}).`);
}

export function restoreCommand(): Command {
  return new Command("restore")
    .description("Load a backup into an empty database, embedded or PostgreSQL.")
    .argument("<file>", "a file from `comarker backup`")
    .option(
      "--erasures-from <place>",
      "a newer data folder, database URL or backup (default: the install that made the backup)",
    )
    .action(restoreFile);
}

async function restoreFile(file: string, { erasuresFrom }: { erasuresFrom?: string }) {
  const settings = readSettings(process.env);
  const log = createLog(settings.logLevel);
  const later =
    erasuresFrom === undefined
      ? await erasuresOfSource(file, settings, log)
      : { place: withoutPassword(erasuresFrom), erasures: await erasuresAt(erasuresFrom, log) };
  const erasures = "erasures" in later ? later.erasures : [];
  const madeAt = await withPool(settings, (pool) => restore(pool, file, erasures));
  const repeated = erasures.length > 0 ? await withApp(repeatErasures) : 0;
  console.error(
    `Restored the backup of ${madeAt.toISOString()}. ${secretPlace(settings)} must hold the secret of the install that made it, which \`comarker doctor\` checks.`,
  );
  console.error(
    "erasures" in later
      ? `Erasures carried over from ${later.place}: ${repeated}.`
      : `Warning: Anyone who was erased after the backup is back. ${later.problem} ` +
          "If a newer data folder, database or backup is at hand, give it to `comarker person carry-erasures`.",
  );
}

/** A lost database is the usual reason for a restore, so not reaching it is no failure. */
async function erasuresOfSource(
  file: string,
  settings: Settings,
  log: Logger,
): Promise<{ place: string; erasures: Erasure[] } | { problem: string }> {
  const { source: place } = (await openBackup(file)).header;
  if (place === undefined) return { problem: "The backup does not say where it was made." };
  if (place === placeOf(settings)) return { problem: `Its database is no longer in ${place}.` };
  try {
    return { place, erasures: await erasuresAt(withLogin(place, settings.databaseUrl), log) };
  } catch (error) {
    if (error instanceof AppError) return { problem: error.message };
    throw error;
  }
}
