// A claim only spares two markers the same work. It is an answer's revision that keeps marks safe.
import type { Principal } from "../access/principal.js";
import { answersWithin, reachesStudent } from "../access/reach.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { Prisma } from "../runtime/db/generated/client.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { offeredTo } from "../teams/allocation.js";
import { isAssistant } from "./mark-changes.js";
import { claimedByOthers, markingQueue, NEEDS_A_MARKER, type QueueItem } from "./marking-queue.js";

/** A page renews its claims every few seconds while it is in view. */
const COMING_UP_MS = 20_000;
export const OPEN_MS = 2 * 60_000;
/** A marker holds enough to move on without waiting, and leaves colleagues most of a short queue. */
const AHEAD = { least: 2, most: 12, share: 1 / 4 };
/** Markers who start together want the same answers, and the one who loses them asks again. */
const TRIES = 3;

export interface ClaimRequest {
  /** The answers on the marker's screen. */
  open: string[];
  /** Those that they skipped, which are then free for others. */
  passed: string[];
}

/** Returns the answers that are now this marker's. */
export async function claim(
  app: Needs<"db" | "now">,
  marker: Principal,
  questionId: string,
  ids: string[],
  forMs: number,
) {
  const now = app.now();
  const won = await app.db.$queryRaw<{ id: string }[]>`
    INSERT INTO "Claim" AS held ("answerId", "markerId", until)
    SELECT a.id, ${marker.id}, ${new Date(now.getTime() + forMs)}
    FROM "Answer" a JOIN "Submission" s ON s.id = a."submissionId"
    WHERE a.id = ANY(${ids}) AND a."questionId" = ${questionId}
      AND ${reachesStudent(marker, Prisma.sql`s."studentId"`)} ORDER BY a.id
    ON CONFLICT ("answerId") DO UPDATE SET "markerId" = excluded."markerId", until = excluded.until
    WHERE held."markerId" = excluded."markerId" OR held.until <= ${now}
    RETURNING "answerId" AS id`;
  return new Set(won.map(({ id }) => id));
}

/** The head of the marker's queue, claimed before any of it is shown. */
export async function claimMarking(
  app: Needs<"db" | "now">,
  marker: Principal,
  question: QuestionInAssignment,
  { open, passed }: ClaimRequest,
) {
  checkLimit("examplesPerCall", open.length + passed.length, "answers");
  const questionId = question.id;
  let items: QueueItem[] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    const queue = await markingQueue(app, marker, question, {
      size: AHEAD.most / AHEAD.share,
      passed,
    });
    const wanted = queue.slice(0, Math.max(AHEAD.least, Math.ceil(queue.length * AHEAD.share)));
    const ids = wanted.flatMap(({ answer, alike }) => [answer, ...alike].map(({ id }) => id));
    const won = await claim(app, marker, questionId, ids, COMING_UP_MS);
    items = wanted
      .filter(
        ({ answer, reason }) =>
          won.has(answer.id) || (reason === "CONCERN" && !isAssistant(marker)),
      )
      .map((item) => ({ ...item, alike: item.alike.filter(({ id }) => won.has(id)) }));
    if (items.length > 0 || wanted.length === 0) break;
  }
  if (open.length > 0) await claim(app, marker, questionId, open, OPEN_MS);
  if (passed.length > 0) {
    await app.db.claim.deleteMany({ where: { markerId: marker.id, answerId: { in: passed } } });
  }
  const withOthers = await app.db.answer.count({
    where: {
      ...{ questionId, ...answersWithin(marker), ...claimedByOthers(marker, app.now()) },
      OR: Object.values(NEEDS_A_MARKER),
    },
  });
  const countAllocatedToOthers = () => allocatedToOthers(app, marker, question);
  return { items, withOthers, question, countAllocatedToOthers };
}

async function allocatedToOthers(
  app: Needs<"db">,
  marker: Principal,
  question: QuestionInAssignment,
) {
  const { REVIEW, BLIND_SAMPLE } = NEEDS_A_MARKER;
  const unmarked = {
    questionId: question.id,
    ...answersWithin(marker),
    OR: [REVIEW, BLIND_SAMPLE],
  };
  const offered = await offeredTo(app.db, marker, question);
  const count = (where: Prisma.AnswerWhereInput) => app.db.answer.count({ where });
  return (await count(unmarked)) - (await count({ AND: [unmarked, offered] }));
}

export async function deleteExpiredClaims(app: Needs<"db" | "now">): Promise<void> {
  await app.db.claim.deleteMany({ where: { until: { lt: app.now() } } });
}
