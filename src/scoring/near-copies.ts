import { copyFingerprint, isNearCopy } from "../../models/flags/near-copy.js";
import type { Question } from "../questions/lookup.js";
import { contentOf } from "../questions/versions.js";
import type { Answer } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

const CANDIDATES = 5;

type StudentsAnswer = Answer & { submission: { studentId: string } };

/** Taking work in does not read it, and another batch may not have come to these answers yet. */
async function fingerprintUpTo(app: Needs<"db">, question: Question, answerId: string) {
  const lacking = await app.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Answer"
    WHERE "questionId" = ${question.id} AND id < ${answerId} AND fingerprint IS NULL`;
  for (const where of lacking) {
    const answer = await app.db.answer.findUnique({ where, select: { id: true, text: true } });
    if (answer) await storeFingerprint(app, question, answer);
  }
}

async function storeFingerprint(
  app: Needs<"db">,
  { current }: Question,
  { id, text }: Pick<Answer, "id" | "text">,
): Promise<number[]> {
  const fingerprint = copyFingerprint(text, contentOf(current));
  await app.db.answer.updateMany({ where: { id }, data: { fingerprint } });
  return fingerprint;
}

/** Those of a batch that are nearly the same as an answer that another student handed in before. */
export async function nearCopiesAmong(
  app: Needs<"db">,
  question: Question,
  answers: StudentsAnswer[],
): Promise<Set<string>> {
  const comparable = new Map<StudentsAnswer, number[]>();
  let latest = "";
  for (const answer of answers) {
    const fingerprint = await storeFingerprint(app, question, answer);
    if (fingerprint.length === 0) continue;
    comparable.set(answer, fingerprint);
    if (answer.id > latest) latest = answer.id;
  }
  if (comparable.size > 0) await fingerprintUpTo(app, question, latest);
  const copies = new Set<string>();
  for (const [answer, fingerprint] of comparable) {
    if (await copiesEarlierAnswer(app, question, answer, fingerprint)) copies.add(answer.id);
  }
  return copies;
}

async function copiesEarlierAnswer(
  app: Needs<"db">,
  question: Question,
  answer: StudentsAnswer,
  fingerprint: number[],
): Promise<boolean> {
  // Answers that share the most keys are the likeliest copies.
  const candidates = await app.db.$queryRaw<{ text: string }[]>`
    SELECT a.text FROM "Answer" a JOIN "Submission" s ON s.id = a."submissionId"
    WHERE a."questionId" = ${question.id} AND a.id < ${answer.id}
      AND s."studentId" <> ${answer.submission.studentId}
      AND a.fingerprint && ${fingerprint}::int[]
    ORDER BY (SELECT count(*) FROM unnest(a.fingerprint) key WHERE key = ANY(${fingerprint}::int[])) DESC
    LIMIT ${CANDIDATES}`;
  const content = contentOf(question.current);
  return candidates.some(({ text }) => isNearCopy(answer.text, text, content));
}
