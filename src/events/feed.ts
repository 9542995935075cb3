// An id or a time that is given at insertion cannot be a cursor: a slow transaction would commit
// behind a reader who has passed it. So a deferred trigger (in the migration 0004_events) gives each
// event its position as its transaction commits, under a lock on the tenant's `Feed` row that lasts
// until the commit is visible. Whoever sees a position therefore sees all that are lower.
//
// A position is never less than the microseconds since 1970. So those that follow a restore are
// above every cursor that was handed out before it, even for events that the backup lacks.
import type { Principal } from "../access/principal.js";
import { withoutUnopened } from "../access/reach.js";
import { gradesInSight, marksBlind } from "../access/sight.js";
import type { Transaction } from "../runtime/db/database.js";
import type { EventType, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";

const WITH_SUBJECTS = {
  submission: { select: { attempt: true, student: { select: { externalId: true } } } },
  model: { select: { questionId: true } },
} satisfies Prisma.EventInclude;

/** An event as integrators get it, from the API and in a webhook alike. */
function published(row: Prisma.EventGetPayload<{ include: typeof WITH_SUBJECTS }>) {
  const { submission, model, position, tenantId: _tenantId, ...fields } = row;
  return {
    ...fields,
    cursor: String(position),
    student: submission?.student.externalId ?? null,
    attempt: submission?.attempt ?? null,
    questionId: model?.questionId ?? null,
  };
}
export type FeedEvent = ReturnType<typeof published>;

export function positionOf(cursor: string): bigint {
  if (/^\d{1,17}$/.test(cursor)) return BigInt(cursor);
  throw new AppError("INVALID_INPUT", "`after` is not a cursor of the feed of events.");
}

/** Without READ_WORK a caller learns nothing about students. No types means all of them. */
export function eventsFor(
  reader: Principal,
  types?: readonly EventType[] | null,
): Prisma.EventWhereInput {
  const { tenantId, courseId, permissions } = reader;
  return {
    tenantId,
    ...(courseId !== null && { courseId }),
    ...(!permissions.has("READ_WORK") && { submissionId: null }),
    ...(marksBlind(reader) && {
      OR: [{ submissionId: null }, { submission: gradesInSight(reader) }],
    }),
    ...(reader.session && {
      AND: {
        OR: [{ submissionId: null }, { submission: { assignment: withoutUnopened(reader) } }],
      },
    }),
    ...(types?.length && { type: { in: [...types] } }),
  };
}

/** The next events after a position, with the position to go on from. */
export async function readEvents(
  db: Transaction,
  where: Prisma.EventWhereInput,
  after: bigint,
  count: number,
): Promise<{ events: FeedEvent[]; end: bigint; hasMore: boolean }> {
  const found = await db.event.findMany({
    where: { ...where, position: { gt: after } },
    orderBy: { position: "asc" },
    take: count + 1,
    include: WITH_SUBJECTS,
  });
  const rows = found.slice(0, count);
  // The student is read by a later statement, and may have been erased in between.
  const whole = rows.filter((row) => row.submissionId === null || row.submission?.student);
  const end = rows.at(-1)?.position ?? after;
  return { events: whole.map(published), end, hasMore: found.length > count };
}

/** Every event up to here has committed. */
export async function latestPosition(db: Transaction, tenantId: string): Promise<bigint> {
  return (await db.feed.findUnique({ where: { tenantId } }))?.position ?? 0n;
}

/** When a restore took the feed back to before this position, if one did. */
export async function restoredSince(
  db: Transaction,
  tenantId: string,
  position: bigint,
): Promise<Date | null> {
  if (position === 0n) return null;
  const restore = await db.auditEvent.findFirst({
    where: { action: "BACKUP_RESTORED", createdAt: { gt: new Date(Number(position / 1000n)) } },
    orderBy: { createdAt: "asc" },
  });
  if (!restore) return null;
  const kept = await db.event.findFirst({
    where: { tenantId, position: { gte: position, lte: BigInt(+restore.createdAt) * 1000n } },
    select: { id: true },
  });
  return kept ? null : restore.createdAt;
}
