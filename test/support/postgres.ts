import { execFile, execFileSync } from "node:child_process";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports.js";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

function findPrograms(): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folder = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  ].find((candidate) => existsSync(join(candidate, "initdb")));
  if (!folder) throw new Error("This needs PostgreSQL: install it, or put its initdb on PATH.");
  return dirname(realpathSync(join(folder, "initdb")));
}

/** PostgreSQL refuses to run as root. */
function serverAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export interface Postgres {
  readonly pid: number;
  /** The DATABASE_URL of a new, empty database. */
  createDatabase(): Promise<string>;
  /** Stops it without a checkpoint, as a power cut would, and starts it again. */
  crashAndRestart(): Promise<void>;
  stop(): Promise<void>;
}

/** A PostgreSQL server of its own, in a temporary folder, on loopback. */
export async function startPostgres(): Promise<Postgres> {
  const programs = findPrograms();
  const account = serverAccount();
  const folder = mkdtempSync(join(tmpdir(), "comarker-postgres-"));
  if (account) chownSync(folder, account.uid, account.gid);
  const port = await freePort();
  const env = { PGDATA: join(folder, "data"), PGHOST: "127.0.0.1", PGPORT: String(port) };
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(programs, program), args, { ...account, cwd: folder, env });
  // A zone other than UTC shows up any time that is stored or read without its own.
  const options = "-h 127.0.0.1 -k '' -c timezone=Pacific/Auckland";
  const start = () => run("pg_ctl", "start", "--log", join(folder, "log"), "--options", options);
  const crash = () => run("pg_ctl", "stop", "--mode", "immediate");

  await run("initdb", "--username=comarker", "--auth=trust", "--encoding=UTF8", "--no-sync");
  await start();
  let databases = 0;
  return {
    get pid() {
      return parseInt(readFileSync(join(env.PGDATA, "postmaster.pid"), "utf8"));
    },
    async createDatabase() {
      const name = `comarker_${++databases}`;
      await run("createdb", "--username=comarker", name);
      return `postgres://comarker@127.0.0.1:${port}/${name}`;
    },
    async crashAndRestart() {
      await crash();
      await start();
    },
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
