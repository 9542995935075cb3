import type { ExplainedPrediction, Explanation } from "../../models/prediction.js";
import type { WithEngine } from "../engine/engine.js";
import { raiseConcerns } from "../grading/concerns.js";
import { settleSubmissions } from "../grading/settle.js";
import type { Question } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import type { ModelVersion, Prisma, QuestionVersion } from "../runtime/db/generated/client.js";
import { asJson } from "../runtime/db/json.js";
import { isOutage, nextRetry } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { lackedNetworks, reportOf } from "../training/report.js";
import { FOR_OWN_FLAGS, withOwnFlags } from "./answer-flags.js";

export const AS_UNSCORED = {
  select: {
    id: true,
    submissionId: true,
    nearCopy: true,
    submission: { select: { studentId: true } },
  },
} as const;

export interface Outcome {
  answer: {
    id: string;
    submissionId: string;
    nearCopy: boolean;
    submission: { studentId: string };
  };
  /** A prediction, or the code of what prevented one. */
  result: ExplainedPrediction | string;
}

/**
 * Appends the predictions and releases what now qualifies, in one transaction. An answer that a
 * person or the release policy settled in the meantime is left alone.
 */
export async function recordOutcomes(
  app: Needs<"db" | "jobs" | "now"> & WithEngine,
  { id: questionId, current }: Question,
  model: ModelVersion | null,
  outcomes: Outcome[],
): Promise<void> {
  // A model that lacks a network which is turned on finds less than the `screen` queue may.
  const hasScreened =
    model !== null && lackedNetworks(reportOf(model)).every((role) => app.engine.isTurnedOff(role));
  await app.db.$transaction(async (tx) => {
    await lockStudents(
      tx,
      outcomes.map(({ answer }) => answer.submission.studentId),
    );
    const open = await tx.answer.findMany({
      where: {
        id: { in: outcomes.map(({ answer }) => answer.id) },
        state: { in: ["RECEIVED", "WAITING"] },
      },
      select: { id: true, ...FOR_OWN_FLAGS },
    });
    const fresh = outcomes.flatMap(({ answer, result }) =>
      open
        .filter(({ id }) => id === answer.id)
        .map(({ upload, concern }) => ({ answer: { ...answer, upload, concern }, result })),
    );
    await raiseConcerns(
      app,
      tx,
      fresh.flatMap(({ answer, result }) =>
        typeof result === "string"
          ? []
          : { answerId: answer.id, flagged: result.explanation.flagged },
      ),
    );
    const created = await tx.prediction.createManyAndReturn({
      data: fresh.flatMap(({ answer, result }) =>
        model && typeof result !== "string"
          ? [predictionRow(answer, model, current, withOwnFlags(result, answer))]
          : [],
      ),
      select: { id: true, answerId: true },
    });
    const updates = fresh.map(({ answer, result }) => ({
      id: answer.id,
      copy: answer.nearCopy,
      prediction: created.find(({ answerId }) => answerId === answer.id)?.id ?? null,
      error: typeof result === "string" ? result : null,
    }));
    await tx.$executeRaw`
      UPDATE "Answer" SET state = 'WAITING', "claimedUntil" = NULL,
        "nearCopy" = u.copy, "predictionId" = u.prediction, "scoringError" = u.error,
        screened = screened OR (${hasScreened} AND u.prediction IS NOT NULL)
      FROM json_to_recordset(${JSON.stringify(updates)}::json)
        AS u(id text, copy boolean, prediction text, error text)
      WHERE "Answer".id = u.id`;
    await settleSubmissions(
      app,
      tx,
      fresh.map(({ answer }) => answer.submissionId),
    );
    if (fresh.some(({ result }) => isOutage(result))) {
      await app.jobs.enqueue(tx, "refresh", { questionId }, nextRetry());
    }
    // The rescoring that followed a change of model cannot have seen these answers.
    const replaced = await tx.question.count({
      where: { id: questionId, servingModelId: model ? { not: model.id } : { not: null } },
    });
    if (replaced > 0) await app.jobs.enqueue(tx, "refresh", { questionId });
  });
}

/** Marks an answer to a question that has since been replaced. The new one's model cannot judge it. */
export const EARLIER_QUESTION = "EARLIER_QUESTION";

export async function passToMarkers(
  app: Needs<"db" | "jobs" | "now"> & WithEngine,
  question: Question,
  answers: Outcome["answer"][],
): Promise<void> {
  if (answers.length === 0) return;
  const outcomes = answers.map((answer) => ({ answer, result: EARLIER_QUESTION }));
  await recordOutcomes(app, question, null, outcomes);
}

function pointsFound({ keyPoints, deductions = [] }: Explanation) {
  return Object.fromEntries([...keyPoints, ...deductions].map(({ id, met }) => [id, Number(met)]));
}

function predictionRow(
  answer: Outcome["answer"],
  model: ModelVersion,
  version: QuestionVersion,
  { score, rawScore, confidence, needsReview, flags, criteria, explanation }: ExplainedPrediction,
): Prisma.PredictionCreateManyInput {
  return {
    answerId: answer.id,
    modelId: model.id,
    versionId: version.id,
    score,
    rawScore,
    confidence,
    needsReview,
    flags,
    criteria: criteria.map((item, place) => ({
      id: criteriaOf(version)[place]?.id,
      score: item.score,
      rawScore: item.rawScore,
    })),
    explanation: asJson(explanation),
    points: pointsFound(explanation),
  };
}
