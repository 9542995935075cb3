import { convert, type Score } from "../../questions/conversion.js";
import { itemsOf } from "../../questions/rubric.js";
import type { Prisma } from "../../runtime/db/generated/client.js";
import { LIMITS } from "../../runtime/limits.js";
import type { Needs } from "../../runtime/runtime.js";
import { AS_GIVEN, SCALED } from "../suggestions.js";

const WITH_BOTH = {
  version: SCALED,
  firstMark: AS_GIVEN,
  answer: { select: { mark: true, question: { include: { current: true } } } },
} as const;

/** One marker's side, on the question's present scale. */
export interface Side extends Score {
  markedBy: string;
  comment: string | null;
  annotations: unknown;
}

export interface Comparison {
  answerId: string;
  first: Side;
  second: Side;
  maxScore: number;
  /** The items that both judged, and judged differently. */
  items: { id: string; name: string; isPoint: boolean; first: number; second: number }[];
  state: "AGREED" | "DIFFERENT" | "SETTLED";
}

/** The answers that have both marks, those that differ most first. */
export async function comparisons(
  app: Needs<"db">,
  answer: Prisma.AnswerWhereInput,
): Promise<Comparison[]> {
  const rows = await app.db.secondMark.findMany({
    where: { answer, markedBy: { not: null } },
    orderBy: { answerId: "asc" },
    include: WITH_BOTH,
  });
  const gap = ({ first, second, maxScore }: Comparison) =>
    Math.abs(first.score - second.score) / maxScore;
  return rows.flatMap(compare).sort((a, b) => gap(b) - gap(a));
}

function compare(row: Prisma.SecondMarkGetPayload<{ include: typeof WITH_BOTH }>): Comparison[] {
  const { answerId, firstMark, version, score, itemScores, markedBy, markedAt, comment } = row;
  if (!firstMark || !version || score === null || !markedBy || !markedAt) return [];
  const { current } = row.answer.question;
  const first = { ...firstMark, ...convert(firstMark, current) };
  const second = {
    markedBy,
    comment,
    annotations: row.annotations,
    ...convert({ score, itemScores, version }, current),
  };
  const items = itemsOf(current).flatMap((item) => {
    const [one, other] = [first.itemScores?.[item.id], second.itemScores?.[item.id]];
    if (one === undefined || other === undefined || one === other) return [];
    const isPoint = item.kind !== "criterion";
    return {
      id: item.id,
      name: isPoint ? item.text : item.name,
      isPoint,
      first: one,
      second: other,
    };
  });
  // An instructor who marks the answer afresh has had the last word too.
  const standing = row.answer.mark;
  const isSettled =
    row.settledAt !== null || (standing?.byAssistant === false && standing.createdAt > markedAt);
  const agree = first.score === second.score && items.length === 0;
  const state = agree ? "AGREED" : isSettled ? "SETTLED" : "DIFFERENT";
  return [{ answerId, first, second, maxScore: current.scaleMax, items, state }];
}

export async function secondMarkingOf(app: Needs<"db">, assignmentId: string) {
  const answer = { question: { assignmentId } };
  const done = await comparisons(app, answer);
  const inState = (wanted: Comparison["state"]) => done.filter(({ state }) => state === wanted);
  return {
    waiting: await app.db.secondMark.count({ where: { answer, markedBy: null } }),
    done: done.length,
    agreed: inState("AGREED").length,
    differences: [...inState("DIFFERENT"), ...inState("SETTLED")].slice(0, LIMITS.pageSize),
  };
}
