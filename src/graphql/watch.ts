// Subscriptions poll the database, which is the one thing that all processes share. PGlite has no
// LISTEN between connections. All watchers of one table share one query a tick.
import { submissionsWithin } from "../access/reach.js";
import { type FeedEvent, readEvents } from "../events/feed.js";
import type { Prisma, Submission, TrainingRun } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { many } from "./batching.js";
import type { Context } from "./context.js";

const TICK_MS = 500;
const EVENTS_AT_ONCE = 50;
const ON_THE_TICK = { batchScheduleFn: (dispatch: () => void) => setTimeout(dispatch, TICK_MS) };

function createPollers({ db }: Needs<"db">) {
  const idOf = ({ id }: { id: string }) => id;
  const include = { appeals: { select: { resolvedAt: true }, orderBy: { id: "asc" } } } as const;
  return {
    submission: many(
      (ids) => db.submission.findMany({ where: { id: { in: ids } }, include }),
      idOf,
      ON_THE_TICK,
    ),
    feed: many(
      (ids) => db.feed.findMany({ where: { tenantId: { in: ids } } }),
      ({ tenantId }) => tenantId,
      ON_THE_TICK,
    ),
    run: many((ids) => db.trainingRun.findMany({ where: { id: { in: ids } } }), idOf, ON_THE_TICK),
  };
}

const pollers = new WeakMap<Needs<"db">, ReturnType<typeof createPollers>>();

function pollersOf(app: Needs<"db">) {
  const shared = pollers.get(app) ?? createPollers(app);
  pollers.set(app, shared);
  return shared;
}

/** It ends too when the student leaves the sections that the caller is limited to. */
export async function* watchSubmission(context: Context, id: string): AsyncGenerator<Submission> {
  const { app, principal } = context;
  const where = { id, ...submissionsWithin(principal) };
  for await (const submission of changes(context, () => pollersOf(app).submission(id))) {
    if (principal.limits.length > 0 && (await app.db.submission.count({ where })) === 0) return;
    yield submission;
  }
}

export async function* watchTrainingRun(context: Context, id: string): AsyncGenerator<TrainingRun> {
  for await (const run of changes(context, () => pollersOf(context.app).run(id))) {
    yield run;
    if (run.finishedAt) return;
  }
}

/** Reads the feed only when it has grown. Ends when the caller goes, or their session or key has. */
export async function* watchEvents(
  { app, principal, stream }: Context,
  wanted: Prisma.EventWhereInput,
  from: bigint,
): AsyncGenerator<FeedEvent> {
  for (let position = from; stream && !stream.closed.aborted;) {
    const [feed] = await pollersOf(app).feed(principal.tenantId);
    while (feed && feed.position > position) {
      if (!(await stream.stillAllowed())) return;
      const { events, end, hasMore } = await readEvents(app.db, wanted, position, EVENTS_AT_ONCE);
      yield* events;
      position = hasMore || end > feed.position ? end : feed.position;
    }
  }
}

/** Ends when the row is deleted, the caller goes, or the caller's session or key has ended. */
async function* changes<Row>({ stream }: Context, poll: () => Promise<Row[]>): AsyncGenerator<Row> {
  let last: string | undefined;
  while (stream && !stream.closed.aborted) {
    const [row] = await poll();
    if (!row) return;
    const latest = JSON.stringify(row);
    if (latest === last) continue;
    if (!(await stream.stillAllowed())) return;
    last = latest;
    yield row;
  }
}
