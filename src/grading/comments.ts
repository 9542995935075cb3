import { z } from "zod";
import type { Principal } from "../access/principal.js";
import { assignmentsInReach, found, reachesStudent } from "../access/reach.js";
import { Prisma, type Question, type SavedComment } from "../runtime/db/generated/client.js";
import { parseInput } from "../runtime/input.js";
import { LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { withoutDrafts } from "./feedback-drafts.js";

const EARLIER_COMMENTS = 200;
const commentText = z.string().trim().min(1, "The comment is empty.").max(LIMITS.commentLength);

export async function saveComment(
  app: Needs<"db">,
  question: Question,
  given: string,
): Promise<SavedComment> {
  const data = { questionId: question.id, text: parseInput(commentText, given) };
  return (
    (await app.db.savedComment.findFirst({ where: data })) ?? app.db.savedComment.create({ data })
  );
}

export async function deleteSavedComment(
  app: Needs<"db">,
  principal: Principal,
  id: string,
): Promise<void> {
  const where = { id, question: { assignment: assignmentsInReach(principal) } };
  await found("saved comment", app.db.savedComment.findFirst({ where }));
  await app.db.savedComment.deleteMany({ where });
}

export interface EarlierComment {
  questionId: string;
  text: string;
  comment: string;
}

/** The latest comments on each question's marked answers, with the answers' text and less the judge's drafts. */
export async function earlierComments(
  app: Needs<"db">,
  principal: Principal,
  questionIds: readonly string[],
): Promise<EarlierComment[]> {
  const given = await app.db.$queryRaw<EarlierComment[]>`
    SELECT recent.* FROM unnest(${questionIds}::text[]) question, LATERAL (
      SELECT a."questionId", a.text, said.comment FROM "Answer" a JOIN "Mark" m ON m.id = a."markId"
        CROSS JOIN LATERAL (
          SELECT m.comment UNION
          SELECT remark->>'text' FROM jsonb_array_elements(m.annotations) remark WHERE remark->>'kind' = 'COMMENT') said
        JOIN "Submission" s ON s.id = a."submissionId"
      WHERE a."questionId" = question AND said.comment IS NOT NULL
        AND ${reachesStudent(principal, Prisma.sql`s."studentId"`)}
        AND NOT EXISTS (SELECT FROM "SecondMark" WHERE "answerId" = a.id AND "markedBy" IS NULL)
      ORDER BY m.id DESC LIMIT ${EARLIER_COMMENTS}) recent`;
  return given
    .map((each) => ({ ...each, comment: withoutDrafts(each.comment) }))
    .filter(({ comment }) => comment !== "");
}
