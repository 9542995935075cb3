import type { Principal } from "../access/principal.js";
import type { Submission, SubmissionState } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { settleSubmissions } from "./settle.js";

/** Takes a grade from the student and the gradebook, until it is restored or an answer is marked. */
export function withdrawGrade(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  submission: Submission,
) {
  const move = {
    from: "GRADED",
    to: "WITHDRAWN",
    otherwise: "This submission has no grade to withdraw.",
  } as const;
  return moveSubmission(app, principal, submission, move);
}

export function restoreGrade(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  submission: Submission,
) {
  const move = {
    from: "WITHDRAWN",
    to: "WAITING",
    otherwise: "This submission's grade is not withdrawn.",
  } as const;
  return moveSubmission(app, principal, submission, move);
}

function moveSubmission(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  { id, studentId }: Submission,
  { from, to, otherwise }: { from: SubmissionState; to: SubmissionState; otherwise: string },
): Promise<Submission> {
  return app.db.$transaction(async (tx) => {
    await lockStudents(tx, [studentId]);
    const { count } = await tx.submission.updateMany({
      // A zero that was taken back is given again, which checks that there is still no work.
      where: { id, state: from, ...(from === "WITHDRAWN" && { absence: null }) },
      data: { state: to },
    });
    if (count === 0) throw new AppError("CONFLICT", otherwise);
    if (to === "WITHDRAWN") {
      // A marker who already had it open must not release it again unawares.
      await tx.answer.updateMany({
        where: { submissionId: id },
        data: { revision: { increment: 1 } },
      });
    } else {
      // Restoring is the instructor's word for the scores, whatever the policy has become.
      await tx.answer.updateMany({
        where: { submissionId: id, state: "ACCEPTED" },
        data: { state: "CONFIRMED" },
      });
    }
    await settleSubmissions(app, tx, [id], { actor: principal.id });
    return tx.submission.findUniqueOrThrow({ where: { id } });
  });
}
