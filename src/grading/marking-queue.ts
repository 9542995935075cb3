import { groupAlike, orderForMarking } from "../../models/selection/index.js";
import type { Principal } from "../access/principal.js";
import { answersWithin } from "../access/reach.js";
import { awaitingSecondMarkBy } from "../access/sight.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { asksAlike, contentOf, examplesOf } from "../questions/versions.js";
import type { Answer, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { offeredTo } from "../teams/allocation.js";
import { isAssistant } from "./mark-changes.js";
import { referredAnswers } from "./private-notes.js";
import { confirmsAssistants } from "./release-policy.js";
import { shownBlind } from "./second-marks/give.js";

/** The order is worked out among this many of the oldest waiting answers and latest marks. */
const CONSIDERED = 1_000;
/** While other answers wait, one place in this many goes to the random sample. */
export const BLIND_EVERY = 4;

export interface QueueItem {
  reason:
    "CONCERN" | "REVIEW" | "BLIND_SAMPLE" | "APPEAL" | "CONFIRMATION" | "SECOND_MARK" | "REFERRAL";
  answer: Answer;
  /** Waiting answers so like this one that one mark can cover them all. */
  alike: Answer[];
}

/** A withdrawn grade is the instructor's to bring back, from its own page. */
const NOT_WITHDRAWN = { submission: { state: { not: "WITHDRAWN" } } } as const;

export const NEEDS_A_MARKER = {
  REVIEW: { state: "WAITING", blind: false, markId: null, ...NOT_WITHDRAWN },
  BLIND_SAMPLE: { blind: true, markId: null, state: { not: "RECEIVED" }, ...NOT_WITHDRAWN },
  CONFIRMATION: { state: "WAITING", markId: { not: null }, ...NOT_WITHDRAWN },
} satisfies Record<string, Prisma.AnswerWhereInput>;

/**
 * A blind mark tests only a score that the model is sure of. The rest of the sample goes last, or
 * it would be used up before the model released anything.
 */
const WORTH_CHECKING = {
  OR: [{ state: { not: "WAITING" } }, { prediction: { needsReview: false } }],
} satisfies Prisma.AnswerWhereInput;

export function claimedByOthers({ id }: Principal, now: Date): Prisma.AnswerWhereInput {
  return { claim: { markerId: { not: id }, until: { gt: now } } };
}

/** The answers of open appeals that nobody has marked since. */
async function appealedAnswers(app: Needs<"db">, questionId: string): Promise<string[]> {
  const rows = await app.db.$queryRaw<{ id: string }[]>`
    SELECT a.id FROM "Appeal" p JOIN "Answer" a USING ("submissionId") LEFT JOIN "Mark" m ON m.id = a."markId"
    WHERE a."questionId" = ${questionId} AND p."resolvedAt" IS NULL
      AND (m.id IS NULL OR m."createdAt" < p."createdAt")`;
  return rows.map(({ id }) => id);
}

/** Those that need a mark, and those that no instructor has acknowledged or marked since it was raised. */
async function answersOfConcern(app: Needs<"db">, questionId: string): Promise<string[]> {
  const rows = await app.db.$queryRaw<{ id: string }[]>`
    SELECT a.id FROM "Concern" c JOIN "Answer" a ON a.id = c."answerId" LEFT JOIN "Mark" m ON m.id = a."markId"
    WHERE a."questionId" = ${questionId} AND (
      (m.id IS NULL AND a.state IN ('RECEIVED', 'WAITING'))
      OR (c."acknowledgedAt" IS NULL AND (m.id IS NULL OR m."byAssistant" OR m."createdAt" < c."raisedAt")))`;
  return rows.map(({ id }) => id);
}

/** The same rule as marking itself applies. */
function openToAssistants({ assignment }: QuestionInAssignment): Prisma.AnswerWhereInput {
  return confirmsAssistants(assignment)
    ? { state: "WAITING", markId: null }
    : { OR: [{ markId: null }, { mark: { byAssistant: true } }] };
}

/**
 * What this marker should mark next: concerns, second marks, appeals, referrals, whatever teaches the model most, then
 * assistants' marks to confirm. It leaves out `passed`, and what another marker has claimed.
 */
export async function markingQueue(
  app: Needs<"db" | "now">,
  marker: Principal,
  question: QuestionInAssignment,
  { size, passed = [] }: { size: number; passed?: string[] },
): Promise<QueueItem[]> {
  const questionId = question.id;
  const appealed = await appealedAnswers(app, questionId);
  const ofConcern = await answersOfConcern(app, questionId);
  const referred = await referredAnswers(app, questionId);
  const unpassed = { questionId, id: { notIn: passed } };
  const free = { ...unpassed, NOT: claimedByOthers(marker, app.now()) };
  // Whatever only an instructor can settle reaches them, whoever it is allocated to.
  const offered = await offeredTo(app.db, marker, question);
  const open = [
    free,
    ...(isAssistant(marker)
      ? [openToAssistants(question), offered, { id: { notIn: referred } }]
      : []),
  ];
  const inShare = isAssistant(marker) ? {} : { AND: offered };
  const secondMarks = await app.db.answer.findMany({
    where: { AND: [free, answersWithin(marker), awaitingSecondMarkBy(marker)] },
    orderBy: { id: "asc" },
    take: size,
  });
  const oldest = (where: Prisma.AnswerWhereInput, take: number) =>
    app.db.answer.findMany({
      where: {
        AND: [
          ...open,
          { id: { notIn: ofConcern } },
          { id: { notIn: [...appealed, ...referred] }, ...where },
        ],
      },
      orderBy: { id: "asc" },
      take,
      include: {
        prediction: { select: { confidence: true } },
        version: { select: { askedNumber: true } },
      },
    });
  // Nobody's claim keeps a concern from an instructor.
  const mayTake = isAssistant(marker) ? [...open, { markId: null }] : [unpassed];
  const [concerns, appeals, referrals, sample, restOfSample, waiting, toConfirm, marked] =
    await Promise.all([
      app.db.answer.findMany({
        where: { AND: [...mayTake, { id: { in: ofConcern }, ...NOT_WITHDRAWN }] },
        orderBy: { id: "asc" },
        take: size,
      }),
      oldest({ id: { in: appealed }, ...NOT_WITHDRAWN }, size),
      oldest(
        { id: { in: referred.filter((id) => !appealed.includes(id)) }, ...NOT_WITHDRAWN },
        size,
      ),
      oldest({ ...NEEDS_A_MARKER.BLIND_SAMPLE, ...WORTH_CHECKING, ...inShare }, size),
      oldest({ ...NEEDS_A_MARKER.BLIND_SAMPLE, NOT: WORTH_CHECKING, ...inShare }, size),
      oldest({ ...NEEDS_A_MARKER.REVIEW, ...inShare }, CONSIDERED),
      oldest(NEEDS_A_MARKER.CONFIRMATION, size),
      app.db.example.findMany({
        where: examplesOf(question),
        orderBy: { id: "desc" },
        take: CONSIDERED,
        select: { text: true },
      }),
    ]);

  // The same words may be right for one question and wrong for the one that replaced it.
  const isEarlier = ({ version }: (typeof waiting)[number]) =>
    !asksAlike(version, question.current);
  const present = waiting.filter((answer) => !isEarlier(answer));
  const groups = groupAlike(present.map(({ text }) => text)).flatMap((members) => {
    const [answer, ...alike] = members.flatMap((index) => present[index] ?? []);
    return answer ? [{ reason: "REVIEW" as const, answer, alike }] : [];
  });
  const order = orderForMarking(
    groups.map(({ answer }) => answer),
    marked.map(({ text }) => text),
    contentOf(question.current).kind,
  );
  const queue: QueueItem[] = order.slice(0, size).flatMap((index) => groups[index] ?? []);
  for (const [turn, answer] of sample.entries()) {
    // Counting from the marks so far keeps the sample's turn from receding as the queue is reloaded.
    const place = turn * BLIND_EVERY + (BLIND_EVERY - 1 - (marked.length % BLIND_EVERY));
    queue.splice(place, 0, { reason: "BLIND_SAMPLE", answer, alike: [] });
  }
  const singly = (reason: QueueItem["reason"], answers: Answer[]) =>
    answers.map((answer) => ({ reason, answer, alike: [] }));
  const all = [
    ...singly("CONCERN", concerns),
    ...singly("SECOND_MARK", secondMarks.map(shownBlind)),
    ...singly("APPEAL", appeals),
    ...singly("REFERRAL", referrals),
    ...queue,
    ...singly("REVIEW", waiting.filter(isEarlier)),
    ...singly("BLIND_SAMPLE", restOfSample),
    ...singly("CONFIRMATION", toConfirm),
  ];
  // An appeal or a confirmation would show the first mark, so it waits until the second is given.
  const isDrawn = ({ answer }: QueueItem) => secondMarks.some(({ id }) => id === answer.id);
  return all.filter((item) => item.reason === "SECOND_MARK" || !isDrawn(item)).slice(0, size);
}
