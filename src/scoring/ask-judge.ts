// The `judge` queue. Only its jobs wait for the judge, and each has it read a few texts in its turn.
import { ModelError } from "../../models/errors.js";
import type { WithEngine } from "../engine/engine.js";
import { explainEach } from "../engine/failures.js";
import type { CourseJudge } from "../engine/judge-desk.js";
import { IN_ASSIGNMENT, type QuestionInAssignment } from "../questions/lookup.js";
import { asksAlike } from "../questions/versions.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import { isOutage, nextRetry } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";
import { servingModel } from "../training/current-model.js";
import { judgeBehind, judgeFor } from "../training/judge-use.js";
import { keepModelCurrent } from "../training/keep-current.js";
import { retireIfUnfit } from "../training/retire.js";
import { loadTrainingSet, type TrainingSet, unreadExamples } from "../training/training-set.js";
import { passToMarkers } from "./predictions.js";
import { requestFor } from "./requests.js";
import { rescorable } from "./rescore.js";
import { AS_RECEIVED, recordScores } from "./score-answers.js";

type App = Needs<"db" | "jobs" | "log" | "now"> & WithEngine;

/** So many marked answers go before new ones, which would otherwise be read again after the refit. */
const EXAMPLES_THAT_GO_FIRST = 100;
const PER_TRANSACTION = 50;

export async function askJudge(
  app: App,
  { questionId }: { questionId: string },
  signal: AbortSignal,
): Promise<void> {
  const found = await app.db.question.findUnique({ where: { id: questionId }, ...IN_ASSIGNMENT });
  if (!found) return;
  const question = await retireIfUnfit(app, found);
  try {
    const judge = await judgeFor(app, question);
    const backlog = judge ? await takeTurn(app, question, judge, signal) : null;
    await note(app, question, { judgeBacklog: backlog ?? 0, judgeProblem: null });
    if (backlog !== null) {
      await app.jobs.enqueue(app.db, "judge", { questionId });
    } else if ((await received(app, question, 1)).length > 0) {
      await app.jobs.enqueue(app.db, "score", { questionId });
    }
  } catch (error) {
    if (!(error instanceof ModelError && isOutage(error.code))) throw error;
    app.log.warn({ questionId, code: error.code }, error.message);
    await note(app, question, { judgeProblem: error.code });
    await leaveToMarkers(app, question, error.code);
    await app.jobs.enqueue(app.db, "judge", { questionId }, nextRetry());
  }
}

/** Gives how many marked and waiting answers are left to read, or null if there was nothing to do. */
async function takeTurn(
  app: App,
  question: QuestionInAssignment,
  judge: CourseJudge,
  signal: AbortSignal,
): Promise<number | null> {
  const { id: questionId } = question;
  const model = await servingModel(app, question);
  const { briefing } = (model && (await judgeBehind(app, question, model))) ?? {};
  const set = await loadTrainingSet(app, question);
  const isFixed = model && question.modelPinned && (await queuedRuns(app, set)).length === 0;
  const examples = isFixed ? [] : await unreadExamples(set);
  const fresh = briefing ? await received(app, question, judge.textsPerTurn) : [];

  if (examples.length > 0 && (examples.length <= EXAMPLES_THAT_GO_FIRST || fresh.length === 0)) {
    await note(app, question, { judgeBacklog: examples.length });
    const texts = examples.slice(0, judge.textsPerTurn);
    if (set.judging) await judge.read(set.judging.briefing, { questionId, texts }, signal);
    if (texts.length === examples.length) await learn(app, question, set);
    return examples.length - texts.length;
  }
  if (!model || !briefing) return null;

  if (fresh.length > 0) {
    const answers = fresh.filter(({ version }) => asksAlike(version, question.current));
    await passToMarkers(
      app,
      question,
      fresh.filter((answer) => !answers.includes(answer)),
    );
    const request = requestFor(question, model, answers);
    await judge.read(briefing, request, signal);
    await recordScores(app, question, model, answers, await explainEach(app, "live", request));
    return question.judgeBacklog;
  }

  const waiting = await app.db.answer.findMany({
    where: rescorable(question),
    orderBy: { id: "asc" },
    select: { id: true, text: true },
  });
  const unread = await judge.unread(briefing, { questionId, texts: waiting });
  if (unread.length === 0) return null;
  await note(app, question, { judgeBacklog: unread.length });
  const some = unread.slice(0, judge.textsPerTurn);
  await judge.read(briefing, requestFor(question, model, some), signal);
  await rescore(app, question, model, some);
  return unread.length - some.length;
}

function received(app: App, { id: questionId }: QuestionInAssignment, take: number) {
  return app.db.answer.findMany({
    where: { questionId, state: "RECEIVED" },
    orderBy: { id: "asc" },
    take,
    ...AS_RECEIVED,
  });
}

function queuedRuns(app: App, { questionId }: TrainingSet) {
  return app.db.trainingRun.findMany({ where: { questionId, status: "QUEUED" } });
}

/** The refit comes before the next turn, so that its answers are read under the new briefing. */
async function learn(app: App, question: QuestionInAssignment, set: TrainingSet) {
  await keepModelCurrent(app, question);
  await app.jobs.enqueue(app.db, "refresh", { questionId: question.id });
  for (const { id: runId } of await queuedRuns(app, set)) {
    await app.jobs.enqueue(app.db, "train", { runId });
  }
}

async function rescore(
  app: App,
  question: QuestionInAssignment,
  model: ModelVersion,
  read: { id: string }[],
) {
  const answers = await app.db.answer.findMany({
    where: { id: { in: read.map(({ id }) => id) } },
    ...AS_RECEIVED,
  });
  const results = await explainEach(app, "refit", requestFor(question, model, answers));
  const isServing = (await servingModel(app, question))?.id === model.id;
  if (isServing && !results.some(isOutage)) {
    return recordScores(app, question, model, answers, results);
  }
  await app.jobs.enqueue(app.db, "refresh", { questionId: question.id });
}

/** A person can mark them meanwhile. Those that still wait are read when the judge is back. */
async function leaveToMarkers(app: App, question: QuestionInAssignment, code: string) {
  for (;;) {
    const answers = await received(app, question, PER_TRANSACTION);
    if (answers.length === 0) return;
    const results = answers.map(() => code);
    await recordScores(app, question, null, answers, results);
  }
}

/** For the pages. */
async function note(
  app: App,
  { id }: QuestionInAssignment,
  data: { judgeBacklog?: number; judgeProblem?: string | null },
) {
  await app.db.question.updateMany({ where: { id }, data });
}
