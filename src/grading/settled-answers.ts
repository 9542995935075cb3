// The answers to a question that have a score, for stepping through marked work.
import type { Flag } from "../../models/prediction.js";
import type { Principal } from "../access/principal.js";
import { submissionsInReach } from "../access/reach.js";
import { answersInSight } from "../access/sight.js";
import { convert } from "../questions/conversion.js";
import type { Question, QuestionInAssignment } from "../questions/lookup.js";
import type { Needs } from "../runtime/runtime.js";
import { checkMayListByGroup } from "../submissions/writers.js";
import { labelOf } from "../teams/groups.js";
import { AS_GIVEN, AS_SUGGESTION, suggestedScore } from "./suggestions.js";

export interface AnswerFilter {
  itemId?: string | null;
  /** With `itemId`: a criterion's score, or 1 or 0 for a point. Without it, the item must be unjudged. */
  itemScore?: number | null;
  minScore?: number | null;
  maxScore?: number | null;
  markerId?: string | null;
  byModel?: boolean | null;
  groupId?: string | null;
  flag?: Flag | null;
  flagged?: boolean | null;
}

export interface AnswerSort {
  by: "TIME" | "SCORE" | "ITEM" | "MARKER" | "SECTION" | "FLAG";
  itemId?: string | null;
  descending: boolean;
}

/** A random check that has no mark yet is left out, since its score would give the suggestion away. */
export async function settledAnswers(
  app: Needs<"db">,
  principal: Principal,
  { id: questionId, current }: Question,
) {
  const answers = await app.db.answer.findMany({
    where: {
      submission: submissionsInReach(principal),
      AND: answersInSight(principal),
      questionId,
      version: { askedNumber: current.askedNumber },
      OR: [{ markId: { not: null } }, { state: { in: ["ACCEPTED", "CONFIRMED"] }, blind: false }],
    },
    orderBy: { id: "asc" },
    select: {
      id: true,
      mark: AS_GIVEN,
      prediction: AS_SUGGESTION,
      concern: { select: { answerId: true } },
      submission: { select: { studentId: true } },
    },
  });
  return answers.flatMap(({ id, mark, prediction, concern, submission: { studentId } }) => {
    const source = mark ?? (prediction && suggestedScore(prediction));
    if (!source) return [];
    const flags = [...new Set([...(concern ? ["CONCERN"] : []), ...(prediction?.flags ?? [])])];
    const at = mark?.createdAt ?? prediction?.createdAt;
    return { id, studentId, mark, flags, at, given: convert(source, current) };
  });
}

type Settled = Awaited<ReturnType<typeof settledAnswers>>[number];

function matches({ given, mark, flags }: Settled, filter: AnswerFilter): boolean {
  const { itemId, itemScore, minScore, maxScore, markerId, byModel, flag, flagged } = filter;
  return (
    (itemId == null || given.itemScores?.[itemId] === (itemScore ?? undefined)) &&
    given.score >= (minScore ?? -Infinity) &&
    given.score <= (maxScore ?? Infinity) &&
    (markerId == null || mark?.markedBy === markerId) &&
    (byModel == null || byModel === (mark === null)) &&
    (flag == null || flags.includes(flag)) &&
    (flagged == null || flagged === flags.length > 0)
  );
}

/** The ids of all that match, in order, and the markers that a filter could name. */
export async function listSettled(
  app: Needs<"db">,
  principal: Principal,
  question: QuestionInAssignment,
  filter: AnswerFilter,
  { by, itemId, descending }: AnswerSort,
) {
  const { assignment } = question;
  if (filter.groupId != null || by === "SECTION") checkMayListByGroup(principal, assignment);
  const all = await settledAnswers(app, principal, question);
  const markerIds = [...new Set(all.flatMap(({ mark }) => mark?.markedBy ?? []))];
  const markers = await app.db.person.findMany({ where: { id: { in: markerIds } } });
  const members = await app.db.groupMember.findMany({
    where: { group: { courseId: assignment.courseId ?? "" } },
    orderBy: { group: { kind: "asc" } },
    include: { group: true },
  });
  const groupsOf = (id: string) => members.filter(({ personId }) => personId === id);
  const sectionOf = (id: string) => {
    const group = groupsOf(id)[0]?.group;
    return group ? labelOf(group) : "";
  };
  const isInGroup = (id: string) =>
    filter.groupId == null || groupsOf(id).some(({ groupId }) => groupId === filter.groupId);
  const keyOf = ({ at, given, mark, flags, studentId }: Settled): number | string =>
    ({
      TIME: at?.getTime() ?? 0,
      SCORE: given.score,
      ITEM: given.itemScores?.[itemId ?? ""] ?? -1,
      MARKER: markers.find(({ id }) => id === mark?.markedBy)?.name ?? mark?.markedBy ?? "",
      SECTION: by === "SECTION" ? sectionOf(studentId) : "",
      FLAG: flags.join(),
    })[by];
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a: number | string, b: number | string) =>
    typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
  const rows = all
    .filter((each) => matches(each, filter) && isInGroup(each.studentId))
    .map((each) => ({ ...each, key: keyOf(each) }))
    .sort((a, b) => compare(a.key, b.key) * (descending ? -1 : 1));
  return { ids: rows.map(({ id }) => id), markerIds };
}
