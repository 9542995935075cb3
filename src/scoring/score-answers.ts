import type { WithEngine } from "../engine/engine.js";
import { CRASHED, explainEach, fitFailure, modelFailure } from "../engine/failures.js";
import { questionOfJob, type QuestionInAssignment } from "../questions/lookup.js";
import { asksAlike } from "../questions/versions.js";
import type { Answer, ModelVersion, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { currentModel, servingModel } from "../training/current-model.js";
import { placeOfFit } from "../training/fit-size.js";
import { judgeFor } from "../training/judge-use.js";
import { retireIfUnfit } from "../training/retire.js";
import { nearCopiesAmong } from "./near-copies.js";
import { type Outcome, passToMarkers, recordOutcomes } from "./predictions.js";
import { isLarge, requestFor } from "./requests.js";

const BATCH = { SHORT_ANSWER: 24, ESSAY: 6 };
/** A claim only spares duplicate work. Scoring an answer twice is harmless. */
const CLAIM_MS = 20_000;

export const AS_RECEIVED = {
  include: {
    submission: { select: { studentId: true } },
    version: { select: { askedNumber: true } },
  },
} as const;

/** Scores one batch of a question's new answers, then goes to the back of the queue. */
export async function scoreReceivedAnswers(
  app: Needs<"db" | "jobs" | "log" | "metrics" | "now"> & WithEngine,
  { questionId }: { questionId: string },
  queue: "score" | "scoreLarge",
): Promise<void> {
  const found = await questionOfJob(app, questionId);
  if (!found) return;
  const question = await retireIfUnfit(app, found);
  // Waiting for a long fit, or for a large model to load, would hold a slot that others need.
  const serving = await servingModel(app, question);
  const leaveTo = async (other: "judge" | "fit") => {
    await app.jobs.enqueue(app.db, "screen", { questionId });
    await app.jobs.enqueue(app.db, other, { questionId });
  };
  if (serving?.judge) return leaveTo("judge");
  const wantsJudge = (await judgeFor(app, question)) !== null;
  if (!serving && (wantsJudge || (await placeOfFit(app, question, null)) === "alone")) {
    return leaveTo("fit");
  }
  // A model from before the judge was turned on serves until one with the judge is ready.
  if (wantsJudge && !question.modelPinned)
    await app.jobs.enqueue(app.db, "refresh", { questionId });
  if (serving && isLarge(serving) && queue === "score") {
    return app.jobs.enqueue(app.db, "scoreLarge", { questionId });
  }
  const claimed = await claimAnswers(app, question);
  const answers = claimed.filter(({ version }) => asksAlike(version, question.current));
  await passToMarkers(
    app,
    question,
    claimed.filter((answer) => !answers.includes(answer)),
  );
  if (answers.length > 0) {
    const started = performance.now();
    const { model, results } = await score(app, question, answers);
    await recordScores(app, question, model, answers, results);
    const seconds = (performance.now() - started) / 1000 / answers.length;
    answers.forEach(() => app.metrics.scoringSeconds.observe(seconds));
  }
  // Scoring failed on these, or a person marked them first.
  const passedOver = { questionId, screened: false, state: { not: "RECEIVED" } } as const;
  if (await app.db.answer.findFirst({ where: passedOver, select: { id: true } })) {
    await app.jobs.enqueue(app.db, "screen", { questionId });
  }
  // What remains is unclaimed, or claimed by a worker that may have died.
  const next = await app.db.answer.findFirst({
    where: { questionId, state: "RECEIVED" },
    orderBy: { claimedUntil: { sort: "asc", nulls: "first" } },
    select: { claimedUntil: true },
  });
  if (next)
    await app.jobs.enqueue(
      app.db,
      "score",
      { questionId },
      { startAfter: next.claimedUntil ?? undefined },
    );
}

async function claimAnswers(app: Needs<"db" | "now">, question: QuestionInAssignment) {
  const now = app.now();
  const claimed = await app.db.$queryRaw<{ id: string }[]>`
    WITH batch AS MATERIALIZED (
      SELECT id FROM "Answer"
      WHERE "questionId" = ${question.id} AND state = 'RECEIVED'
        AND ("claimedUntil" IS NULL OR "claimedUntil" <= ${now})
      ORDER BY id LIMIT ${BATCH[question.current.kind]} FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Answer" SET "claimedUntil" = ${new Date(now.getTime() + CLAIM_MS)}
    FROM batch WHERE "Answer".id = batch.id RETURNING batch.id`;
  if (claimed.length === 0) return [];
  return app.db.answer.findMany({
    where: { id: { in: claimed.map(({ id }) => id) } },
    ...AS_RECEIVED,
  });
}

/** Records a result for each answer, and whether it copies an earlier one. */
export async function recordScores(
  app: Needs<"db" | "jobs" | "now"> & WithEngine,
  question: QuestionInAssignment,
  model: ModelVersion | null,
  answers: Prisma.AnswerGetPayload<typeof AS_RECEIVED>[],
  results: Outcome["result"][],
): Promise<void> {
  const copies = await nearCopiesAmong(app, question, answers);
  const outcomes = answers.map((answer, index): Outcome => ({
    answer: { ...answer, nearCopy: copies.has(answer.id) },
    result: results[index] ?? CRASHED,
  }));
  await recordOutcomes(app, question, model, outcomes);
}

async function score(
  app: Needs<"db" | "jobs" | "log"> & WithEngine,
  question: QuestionInAssignment,
  answers: Answer[],
) {
  const model = await currentModel(app, question).catch(modelFailure);
  if (typeof model === "string") {
    return { model: null, results: answers.map(() => fitFailure(model)) };
  }
  return {
    model,
    results: await explainEach(app, "live", requestFor(question, model, answers)),
  };
}
