import type { Prediction } from "../../models/prediction.js";
import type { WithEngine } from "../engine/engine.js";
import { CRASHED, explainEach, modelFailure } from "../engine/failures.js";
import {
  foundPoints,
  storedCriterionScores,
  WITH_JUDGE,
  type StoredPrediction,
} from "../grading/suggestions.js";
import type { Question, QuestionInAssignment } from "../questions/lookup.js";
import { readsAlike } from "../questions/versions.js";
import type { ModelVersion, Prisma } from "../runtime/db/generated/client.js";
import { isOutage, nextRetry } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { judgeBehind } from "../training/judge-use.js";
import { FOR_OWN_FLAGS, withOwnFlags } from "./answer-flags.js";
import { recordOutcomes } from "./predictions.js";
import { requestFor } from "./requests.js";

const PAGE = 500;
const PER_TRANSACTION = 50;
const NOTICEABLE_CONFIDENCE = 0.1;

/**
 * Gives the answers that still wait the serving model's view, and releases those that now qualify.
 * A model is refitted after every mark, so a refit that leaves a suggestion as it was adds no row.
 */
export async function rescoreWaiting(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  question: QuestionInAssignment,
  model: ModelVersion,
): Promise<void> {
  // The suggestions that stand are kept meanwhile.
  const tryLater = () =>
    app.jobs.enqueue(app.db, "refresh", { questionId: question.id }, nextRetry());
  const judging = await judgeBehind(app, question, model);
  for (let after = ""; ;) {
    const page = await waitingAnswers(app, question, after);
    const last = page.at(-1);
    if (!last) return;
    after = last.id;
    // The judge's queue scores those that it has yet to read.
    const texts = { questionId: question.id, texts: page };
    const unread = new Set(await judging?.judge.unread(judging.briefing, texts));
    if (unread.size > 0) await app.jobs.enqueue(app.db, "judge", { questionId: question.id });
    const waiting = page.filter((answer) => !unread.has(answer));

    const request = requestFor(question, model, waiting);
    const fresh = await app.engine.predict("refit", request).catch(modelFailure);
    if (isOutage(fresh)) return tryLater();
    const outdated = waiting.filter((answer, index) => {
      const { prediction } = answer;
      const next = typeof fresh === "string" ? undefined : fresh[index];
      if (!prediction || !next || !readsAlike(prediction.version, question.current)) return true;
      if (prediction.outdated || prediction.model.judge !== model.judge) return true;
      if (!model.quick && prediction.modelId !== model.id) return true;
      // Under a lower threshold the stored confidence may fall short where the fresh one does not.
      if (!next.needsReview && prediction.confidence < request.threshold) return true;
      return differs(prediction, withOwnFlags(next, answer));
    });

    for (let start = 0; start < outdated.length; start += PER_TRANSACTION) {
      // A newer model has a rescoring of its own on the way.
      if ((await app.db.question.count({ where: { servingModelId: model.id } })) === 0) return;
      const batch = outdated.slice(start, start + PER_TRANSACTION);
      const results = await explainEach(app, "refit", requestFor(question, model, batch));
      if (results.some(isOutage)) return tryLater();
      const outcomes = batch.map((answer, index) => ({
        answer,
        result: results[index] ?? CRASHED,
      }));
      await recordOutcomes(app, question, model, outcomes);
    }
  }
}

export function rescorable({ id: questionId, current }: Question): Prisma.AnswerWhereInput {
  return {
    questionId,
    state: "WAITING",
    version: { askedNumber: current.askedNumber },
    OR: [{ scoringError: null }, { scoringError: { not: CRASHED } }],
  };
}

function waitingAnswers(app: Needs<"db">, question: Question, after: string) {
  return app.db.answer.findMany({
    where: { ...rescorable(question), id: { gt: after } },
    orderBy: { id: "asc" },
    take: PAGE,
    include: {
      submission: { select: { studentId: true } },
      prediction: WITH_JUDGE,
      ...FOR_OWN_FLAGS,
    },
  });
}

function differs(stored: StoredPrediction, fresh: Prediction): boolean {
  const found = foundPoints(stored);
  const scores = storedCriterionScores.parse(stored.criteria);
  return (
    Object.entries(fresh.points ?? {}).some(([id, met]) => found[id] !== Number(met)) ||
    fresh.criteria.some(
      ({ id, score }) => scores.find((each) => each.id === id)?.score !== score,
    ) ||
    stored.score !== fresh.score ||
    stored.needsReview !== fresh.needsReview ||
    stored.flags.join() !== fresh.flags.join() ||
    Math.abs(stored.confidence - fresh.confidence) > NOTICEABLE_CONFIDENCE
  );
}
