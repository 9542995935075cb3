import { setTimeout as delay } from "node:timers/promises";
import pLimit from "p-limit";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import { type Campus, untilIdle } from "./campus.js";
import { cpuMilliseconds, milliseconds, percentile, scriptMeter } from "./measuring.js";

function cpuMeter({ web, workers, postgres }: Campus) {
  const pids = workers.map(({ pid }) => pid);
  const read = () => ({
    web: cpuMilliseconds([web.pid]),
    workers: cpuMilliseconds(pids),
    database: cpuMilliseconds([postgres.pid]),
  });
  const before = read();
  const networksMeter = scriptMeter(pids, "network-process.js");
  return (count: number) => {
    const after = read();
    const each = (part: keyof typeof before) => (after[part] - before[part]) / count;
    const networks = networksMeter() / count;
    return {
      web: each("web"),
      workers: each("workers") - networks,
      networks,
      database: each("database"),
    };
  };
}

/** A first model does without a network that it cannot fetch, which would pass for speed. */
async function checkReader({ pool, variables }: Campus): Promise<void> {
  if (variables.COMARKER_READER === "none") return;
  const { rowCount } = await pool.query(
    `SELECT FROM "Question" q JOIN "ModelVersion" m ON m.id = q."servingModelId"
    WHERE m.report -> 'networks' ?& $1`,
    [[DEFAULT_LANGUAGE.encoder, DEFAULT_LANGUAGE.reader]],
  );
  if (rowCount === 0) throw new Error("The model lacks a network. Run `comarker doctor`.");
}

async function databaseBytes({ pool }: Campus): Promise<number> {
  const { rows } = await pool.query<{ bytes: string }>(
    "SELECT pg_database_size(current_database()) AS bytes",
  );
  return Number(rows[0]!.bytes);
}

/** Fails unless the gradebook holds exactly the released grades, and gives their number. */
async function gradesInGradebook(
  { pool, room }: Campus,
  users: ReturnType<Campus["room"]["enrol"]>[],
) {
  const { rows } = await pool.query<{ user: string; points: number }>(`
    SELECT p."externalId" AS user, g.points FROM "Submission" s
    JOIN "Grade" g ON g.id = s."gradeId" JOIN "Person" p ON p.id = s."studentId"`);
  const released = new Map(rows.map(({ user, points }) => [user, points]));
  const wrong = users.filter(
    (user) => room.lms.grade(room.activity, user).score !== (released.get(user.id) ?? null),
  );
  if (wrong.length > 0) throw new Error(`${wrong.length} gradebook cells are wrong.`);
  return released.size;
}

/** Each student launches beforehand, then submits on the clock, however slow the server has become. */
export async function rush(campus: Campus, texts: string[], seconds: number) {
  const { room, pool } = campus;
  await checkReader(campus);
  const users = texts.map((_, index) => room.enrol(`Student ${index + 1}`));
  const bytesBefore = await databaseBytes(campus);
  const launchMeter = cpuMeter(campus);
  const fewAtOnce = pLimit(4);
  const students = await Promise.all(users.map((user) => fewAtOnce(() => room.launch(user))));
  await untilIdle(pool);
  const cpuPerLaunch = launchMeter(texts.length);

  const rushMeter = cpuMeter(campus);
  const gapMs = (1000 * seconds) / texts.length;
  const started = performance.now();
  const acknowledgements = await Promise.all(
    students.map(async (student, index) => {
      await delay(started + index * gapMs - performance.now());
      await student.submit(room.assignmentId, texts[index]!, "rush");
      // From when it was due to be sent, so that a stall of this process hides nothing.
      return performance.now() - (started + index * gapMs);
    }),
  );
  const sinceLastSent = performance.now() - (started + 1000 * seconds);
  const drainMs = sinceLastSent + (await milliseconds(() => untilIdle(pool)));

  return {
    medianMs: percentile(acknowledgements, 0.5),
    p95Ms: percentile(acknowledgements, 0.95),
    drainSeconds: Math.max(0, drainMs) / 1000,
    cpuPerLaunch,
    cpuPerSubmission: rushMeter(texts.length),
    bytesPerSubmission: ((await databaseBytes(campus)) - bytesBefore) / texts.length,
    grades: await gradesInGradebook(campus, users),
  };
}
