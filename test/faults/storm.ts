import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { type Cell, type DialectName, startSandbox } from "../../lti/sandbox/index.js";
import { Random } from "../../models/random.js";
import { openClassroom } from "../support/classroom.js";
import { runCommand } from "../support/processes.js";
import { Class, CRASHING_TEXT } from "./class.js";
import { OwnWork } from "./own-work.js";

export const STUDENTS = Number(process.env.COMARKER_FAULT_STUDENTS ?? 1000);
export const SEED = Number(process.env.COMARKER_FAULT_SEED ?? 1);
export const STORM_TIMEOUT_MS = 600_000 + 1000 * STUDENTS;

export const STORM_VARIABLES = {
  COMARKER_ENCODER: "none",
  COMARKER_READER: "none",
  COMARKER_THREADS: "1",
  COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1",
  COMARKER_LMS_TIMEOUT_MS: "3000",
  COMARKER_REQUESTS_PER_MINUTE: "1000000",
  NODE_OPTIONS: `--import ${new URL("./crash-on-text.js", import.meta.url).href}`,
  CRASHING_TEXT,
};

const LMS_FAULTS = ["timeout", "throttle", "error", "dropReply", "dropReply"];
/** One call to the gradebook in this many fails. */
const CALLS_PER_FAULT = 10;
/** For this many who submit on Comarker's page, one more hands in to the LMS's own activity. */
const STUDENTS_PER_OWN = 5;
const LONGEST_AIM_MS = 180_000;

export const kill =
  (...services) =>
  async () => {
    await Promise.all(services.map((service) => service.stop("SIGKILL")));
    await Promise.all(services.map((service) => service.start()));
  };

/** The table's size, as soon as it is `least` or more. The database may be down meanwhile. */
async function sizeOnceAtLeast(pool, table: string, least: number): Promise<number> {
  let seen;
  for (const deadline = Date.now() + LONGEST_AIM_MS; Date.now() < deadline; await delay(3)) {
    seen = await pool.query(`SELECT count(*)::int FROM "${table}"`).then(
      ({ rows }) => rows[0].count,
      (error) => error,
    );
    if (typeof seen === "number" && seen >= least) return seen;
  }
  throw new Error(`No fault was aimed: "${table}" never had ${least} rows. Last seen: ${seen}`);
}

/** Sends a class through Moodle and Canvas in waves, with one fault in each wave. */
export async function runStorm({ variables, pool, faults, students }) {
  const random = new Random(SEED);
  const rooms = [];
  const ownWork = new OwnWork();
  for (const dialect of ["moodle", "canvas"] as const) {
    const lms = await startSandbox({ dialect });
    onTestFinished(() => lms.close());
    const invitation = await runCommand(["platform", "invite"], variables);
    rooms.push(await openClassroom(lms, invitation));
    await ownWork.connect(lms, new URL(invitation).origin, variables);
    const luck = new Random(random.integer(2 ** 30));
    lms.chooseFault = ({ service }) =>
      service === "keys"
        ? undefined
        : LMS_FAULTS[luck.integer(CALLS_PER_FAULT * LMS_FAULTS.length)];
  }

  const theClass = new Class(rooms);
  const admitted = [];
  const inTheLms = [];
  for (const [index, { strike, after }] of random.shuffled(faults).entries()) {
    const wave = Math.round((students * (index + 1)) / faults.length) - admitted.length;
    const before = await sizeOnceAtLeast(pool, after, 0);
    admitted.push(...Array.from({ length: wave }, () => theClass.admit().catch((error) => error)));
    const others = Math.ceil(wave / STUDENTS_PER_OWN);
    inTheLms.push(...Array.from({ length: others }, () => ownWork.admit().catch((error) => error)));
    // A fault at the instant that more rows can be seen falls in the middle of the work, however
    // fast the machine is, and splits whatever should have been one transaction.
    await sizeOnceAtLeast(pool, after, before + 1 + random.integer(Math.ceil(wave / 2)));
    await strike();
  }
  expect((await Promise.all([...admitted, ...inTheLms])).filter(Boolean)).toEqual([]);
  return { theClass, ownWork };
}

async function settled(theClass: Class) {
  const isBusy = ({ state, deliveries }) =>
    state === "RECEIVED" || deliveries.some(({ state }) => ["PENDING", "RETRYING"].includes(state));
  await expect
    .poll(async () => (await theClass.stored()).filter(isBusy), {
      timeout: 400_000,
      interval: 2000,
    })
    .toEqual([]);
}

const repeated = (items: unknown[]) =>
  items.map((item) => JSON.stringify(item)).filter((item, at, all) => all.indexOf(item) < at);

/** Moodle keeps one comment and no attempts, so only the posts that it took can show a double. */
function expectNothingDoubled(cell: Cell, dialect: DialectName, submitted: string[], who: string) {
  // A post that results cannot show goes again if its reply is lost: in Moodle a report of work,
  // and in Canvas a new attempt with the old score and no comment, which it counts once.
  const traceable = cell.posts.filter(({ scoreGiven, comment }) =>
    dialect === "canvas" ? comment !== undefined : scoreGiven !== undefined,
  );
  expect(repeated(traceable), `posts that went twice, for ${who}`).toEqual([]);

  const comments = cell.posts
    .filter(({ comment }) => comment)
    // Moodle erases a comment that a new score does not repeat, and Canvas adds each to the others.
    .map(({ comment, scoreGiven }) => (dialect === "moodle" ? [comment, scoreGiven] : comment));
  expect(repeated(comments), `comments that went twice, for ${who}`).toEqual([]);

  const invented = cell.posts.filter(({ submittedAt }) => !submitted.includes(submittedAt));
  expect(invented, `posts for attempts that were never made, for ${who}`).toEqual([]);

  if (dialect === "canvas") {
    const counted = cell.attempts.map(({ submittedAt }) => submittedAt);
    expect(repeated(counted), `attempts that were counted twice, for ${who}`).toEqual([]);
  }
}

export async function expectNothingLost({ theClass, ownWork }): Promise<void> {
  await ownWork.expectNothingLost();
  await settled(theClass);
  const stored = new Map(
    (await theClass.stored()).map((submission) => [submission.id, submission]),
  );
  const acknowledged = theClass.students.flatMap((student) => student.attempts);
  const textsOf = (pairs) => Object.fromEntries(pairs);
  expect(textsOf([...stored].map(([id, { answers }]) => [id, answers[0].text]))).toEqual(
    textsOf(acknowledged.map(({ id, text }) => [id, text])),
  );

  const unscored = [...stored.values()].filter(({ answers }) => answers[0].scoringError);
  expect(unscored).toMatchObject([{ state: "WAITING", answers: [{ text: CRASHING_TEXT }] }]);
  expect([...stored.values()].filter(({ grade }) => grade).length).toBeGreaterThan(
    0.7 * stored.size,
  );

  for (const { room, user, attempts, mark } of theClass.students) {
    const cell = room.lms.grade(room.activity, user);
    const released = attempts.map(({ id }) => stored.get(id).grade).findLast(Boolean);
    const who = `${user.name} in ${room.lms.dialect.name}`;

    expect(cell.score, who).toBe(released?.points ?? null);
    const submitted = attempts.map(({ id }) => stored.get(id).submittedAt);
    expectNothingDoubled(cell, room.lms.dialect.name, submitted, who);
    if (mark)
      expect([cell.score, cell.comments.at(-1)], who).toEqual([
        mark.score,
        expect.stringContaining(mark.comment),
      ]);
  }
}

export function expectNothingPrivateLogged({ theClass, ownWork }, services): void {
  const log = services.flatMap((service) => service.log).join("\n");
  const secrets = theClass.students.flatMap(({ user, caller, attempts }) => [
    user.name,
    caller.token,
    ...attempts.map(({ text }) => text.slice(0, 40)),
  ]);
  expect(log).toContain('"requestId"');
  expect(
    [...new Set(secrets), ...ownWork.secrets, "invitation="].filter((secret) =>
      log.includes(secret),
    ),
  ).toEqual([]);
}
