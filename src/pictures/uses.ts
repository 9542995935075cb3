// No table lists a picture's uses. The texts that name it are searched, so the two cannot disagree.
import { PICTURE_ADDRESS } from "../markup/pictures.js";
import type { Transaction } from "../runtime/db/database.js";
import { Prisma } from "../runtime/db/generated/client.js";

const { sql } = Prisma;

/** Each kind of row that may name a picture, in any of its columns. */
const TEXTS = {
  version: sql`SELECT id, "questionId", NULL AS "submissionId", v::text AS text FROM "QuestionVersion" v`,
  savedComment: sql`SELECT id, "questionId", NULL AS "submissionId", c::text AS text FROM "SavedComment" c`,
  mark: sql`SELECT m.id, a."questionId", a."submissionId", m::text AS text
    FROM "Mark" m JOIN "Answer" a ON a.id = m."answerId"`,
  secondMark: sql`SELECT a.id, a."questionId", a."submissionId", m::text AS text
    FROM "SecondMark" m JOIN "Answer" a ON a.id = m."answerId"`,
  // What staff alone read about an answer, by that answer's id.
  aside: sql`SELECT a.id, a."questionId", a."submissionId", n.text
    FROM (SELECT "answerId", text FROM "PrivateNote"
      UNION ALL SELECT "answerId", s::text FROM "SecondMark" s) n
    JOIN "Answer" a ON a.id = n."answerId"`,
};

/** A version without its answer key. */
const ASKED = sql`SELECT id, "questionId", concat(text, "sourceText", items) AS text FROM "QuestionVersion"`;

/** The ids of the rows of these questions that name a picture. */
export async function textsNaming(
  db: Transaction,
  kind: keyof typeof TEXTS | "asked",
  pictureId: string,
  questionIds: string[],
): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (${kind === "asked" ? ASKED : TEXTS[kind]}) t
    WHERE "questionId" = ANY(${questionIds}) AND strpos(text, ${`picture:${pictureId}`}) > 0`;
  return rows.map(({ id }) => id);
}

type Scope = { assignmentId: string } | { studentIds: string[] } | "anywhere";

function within(scope: Scope) {
  if (scope === "anywhere") return sql`TRUE`;
  return "assignmentId" in scope
    ? sql`"questionId" IN (SELECT id FROM "Question" WHERE "assignmentId" = ${scope.assignmentId})`
    : sql`"submissionId" IN (SELECT id FROM "Submission" WHERE "studentId" = ANY(${scope.studentIds}))`;
}

/** The ids of the pictures in an assignment, in the marks on some students' work, or anywhere. */
export async function picturesUsed(db: Transaction, scope: Scope): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT (regexp_matches(text, ${PICTURE_ADDRESS}, 'g'))[1] AS id
    FROM (${Prisma.join(Object.values(TEXTS), " UNION ALL ")}) t
    WHERE ${within(scope)} AND strpos(text, 'picture:') > 0`;
  return rows.map(({ id }) => id);
}
