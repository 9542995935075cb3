import { settleSubmissions } from "../grading/settle.js";
import { WITH_VERSION } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import { tidy } from "../questions/scale.js";
import type { Transaction } from "../runtime/db/database.js";
import type { QuestionVersion } from "../runtime/db/generated/client.js";
import { LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";

/** Stands in a mark's `markedBy` for whoever gave it in the system that the work came from. */
export const GIVEN_OUTSIDE = "lms";

/** How a comment of ours begins when no person marked the answer. */
const BY_A_MODEL = /^Marked by a model\./;

export interface OutsideMark {
  questionId: string;
  share: number;
  itemScores?: Record<string, number>;
  comment?: string;
  isAutomatic?: boolean;
}

/** The criteria's scores are kept only if they are whole, and give the same grade. */
function numbersOf(version: QuestionVersion, { share, itemScores = {} }: OutsideMark) {
  const score = tidy(Math.min(1, Math.max(0, share)) * version.scaleMax);
  const criteria = criteriaOf(version).map(({ id }) => [id, itemScores[id] ?? NaN] as const);
  const total = tidy(criteria.reduce((sum, [, given]) => sum + given, 0));
  const addsUp = criteria.length > 0 && Math.abs(total - score) < 1e-4 * version.scaleMax;
  return addsUp ? { score: total, itemScores: Object.fromEntries(criteria) } : { score };
}

/** Gives unmarked answers the marks that they have elsewhere. The caller holds the student's lock. */
export async function adoptMarks(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  submissionId: string,
  marks: OutsideMark[],
  { takesMarks }: { takesMarks: boolean },
): Promise<void> {
  const answers = await tx.answer.findMany({
    where: { submissionId, marks: { none: {} } },
    include: { question: WITH_VERSION, submission: true, upload: { select: { problem: true } } },
  });
  for (const { id: answerId, questionId, question, text, state, submission, upload } of answers) {
    const given = marks.find((mark) => mark.questionId === questionId);
    if (!given) continue;
    const numbers = { ...numbersOf(question.current, given), versionId: question.versionId };
    const mark = await tx.mark.create({
      data: {
        ...{ answerId, ...numbers, markedBy: GIVEN_OUTSIDE, answerWas: state, blind: false },
        comment:
          given.comment?.slice(0, LIMITS.commentLength).replace(/\p{Surrogate}$/u, "") || null,
        createdAt: app.now(),
      },
    });
    await tx.answer.update({
      where: { id: answerId },
      data: { state: "MARKED", markId: mark.id, revision: { increment: 1 } },
      select: { id: true },
    });
    // A model never learns from its own scores, nor from a mark for what it could not read.
    const isPersons = !given.isAutomatic && !BY_A_MODEL.test(given.comment ?? "");
    const isLegible = text.trim() !== "" && !upload?.problem;
    if (takesMarks && isPersons && isLegible && numbers.score >= question.current.scaleMin) {
      const authorId = submission.studentId;
      await tx.example.createMany({ data: { answerId, questionId, text, authorId, ...numbers } });
      await app.jobs.enqueue(tx, "refresh", { questionId });
    }
  }
  await settleSubmissions(app, tx, [submissionId]);
}
