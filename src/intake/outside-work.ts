// Work that another system took in, and whose due date and attempts it has already applied.
import type { Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Prisma, Submission } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import type { ReadAnswer } from "./outside-answers.js";
import { adoptMarks, type OutsideMark } from "./outside-marks.js";
import { type Arrival, recordSubmission } from "./record-submission.js";

interface OutsideWork extends Omit<Arrival, "answers"> {
  answers: (ReadAnswer & { question: Question })[];
  /** What is needed to send its grade back. */
  origin: Prisma.InputJsonObject;
  /** Whether it takes the place of the student's earlier work, as against being another try at a quiz. */
  replacesEarlier: boolean;
  marks: OutsideMark[];
  takesMarks: boolean;
}

export async function recordOutsideWork(
  app: Needs<"jobs" | "now" | "draw">,
  tx: Transaction,
  work: OutsideWork,
): Promise<Submission> {
  const { assignment, studentId, origin, marks } = work;
  await lockStudents(tx, [studentId]);
  const answers = [];
  for (const { question, text, original } of work.answers) {
    const upload =
      original &&
      (await tx.upload.create({
        data: {
          ...original,
          bytes: new Uint8Array(original.bytes),
          personId: studentId,
          createdAt: app.now(),
        },
        select: { id: true },
      }));
    answers.push({ question, text, uploadId: upload?.id });
  }
  const submission = await recordSubmission(app, tx, { ...work, answers });
  await tx.submission.update({
    where: { id: submission.id },
    data: { origin },
    select: { id: true },
  });
  if (work.replacesEarlier) {
    const earlier = {
      assignmentId: assignment.id,
      studentId,
      attempt: { gt: 0, lt: submission.attempt },
    };
    await tx.submission.updateMany({ where: earlier, data: { replaced: true } });
    // Withdrawn work is offered to no marker and gets no grade, and a concern in it is still raised.
    await tx.submission.updateMany({
      where: { ...earlier, gradeId: null },
      data: { state: "WITHDRAWN" },
    });
    await tx.delivery.updateMany({
      where: { submission: earlier, kind: "GRADE", state: { in: ["CONFLICT", "FAILED"] } },
      data: { state: "SKIPPED", cause: "WORK_REPLACED" },
    });
  }
  if (marks.length > 0) await adoptMarks(app, tx, submission.id, marks, work);
  return submission;
}
