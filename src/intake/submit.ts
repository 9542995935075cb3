// Work that is handed to Comarker itself: by a student on the page, or by a program with a key.
import { z } from "zod";
import type { Principal } from "../access/principal.js";
import { found } from "../access/reach.js";
import { studentsOf } from "../questions/extensions.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Assignment, Submission } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import type { Needs } from "../runtime/runtime.js";
import { admit } from "./admission.js";
import { asSeen, type GivenAnswer, pairAnswers } from "./answers-input.js";
import { spendDrafts } from "./drafts.js";
import { type Arrival, recordSubmission } from "./record-submission.js";

const identifier = z.string().min(1).max(255).nullish();
const identifiers = z.object({ student: identifier, idempotencyKey: identifier });

export interface SubmitRequest {
  answers: GivenAnswer[];
  /** The student's id in the LMS or in the caller's own system. Only a key gives it. */
  student?: string | null;
  idempotencyKey?: string | null;
}

/** Once this returns, the answers cannot be lost. */
export async function submit(
  app: Needs<"db" | "jobs" | "now" | "draw">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  request: SubmitRequest,
): Promise<Submission> {
  const submittedAt = app.now();
  const { student, idempotencyKey: outsideId = null } = parseInput(identifiers, request);
  const answers = await asSeen(
    app.db,
    pairAnswers(assignment.questions, request.answers),
    request.answers,
  );
  const source = principal.session ? "PAGE" : "API";
  return app.db.$transaction(async (tx) => {
    const studentId = await whoSubmits(tx, principal, assignment, student);
    const arrival = { assignment, studentId, answers, source, outsideId, submittedAt } as const;
    return recordSubmission(app, tx, arrival, admitAndClearDrafts);
  });
}

/** A request that is only repeated must leave the next attempt's draft alone. */
async function admitAndClearDrafts(tx: Transaction, arrival: Arrival): Promise<void> {
  await admit(tx, arrival);
  await spendDrafts(tx, arrival.studentId, arrival.answers);
}

async function whoSubmits(
  tx: Transaction,
  { id, session, tenantId }: Principal,
  assignment: Assignment,
  externalId: string | null | undefined,
): Promise<string> {
  if (session) {
    if (externalId == null) return id;
    throw new AppError("FORBIDDEN", "You can submit only as yourself. Leave out `student`.");
  }
  if (externalId == null) {
    throw new AppError("INVALID_INPUT", "A key submits for a student. Give their id as `student`.");
  }
  if (assignment.courseId !== null) {
    const where = { AND: [{ externalId }, studentsOf(assignment)] };
    return (await found("student in this course", tx.person.findFirst({ where }))).id;
  }
  await tx.person.createMany({ data: { tenantId, externalId }, skipDuplicates: true });
  return (await tx.person.findFirstOrThrow({ where: { tenantId, externalId } })).id;
}
