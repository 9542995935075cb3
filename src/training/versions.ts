import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { found } from "../access/reach.js";
import type { WithEngine } from "../engine/engine.js";
import { type Question, WITH_VERSION } from "../questions/lookup.js";
import { canServe, readingLike } from "../questions/versions.js";
import type { Transaction } from "../runtime/db/database.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { isRefitted, keepModelCurrent } from "./keep-current.js";
import { lockQuestion, NO_LOST_PIN } from "./store-model.js";
import { loadTrainingSet } from "./training-set.js";

/** One of a question's models, if it can still score that question. */
export async function usableModel(
  db: Transaction,
  { id: questionId, current }: Question,
  modelId: string,
): Promise<ModelVersion> {
  const model = await found(
    "model",
    db.modelVersion.findFirst({
      where: { id: modelId, questionId },
      include: { version: true, file: { select: { modelId: true } } },
    }),
  );
  if (model.file && canServe(model.version, current)) return model;
  throw new AppError(
    "CONFLICT",
    "That model is no longer kept, or was fitted to another question, scale or rubric. Choose a later one.",
  );
}

/** Serves one version until told otherwise. */
export function pinModel(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  { id: questionId }: Question,
  modelId: string,
): Promise<Question> {
  return app.db.$transaction(async (tx) => {
    const question = await found("question", lockQuestion(tx, questionId));
    await usableModel(tx, question, modelId);
    return serve(app, tx, principal, question, { servingModelId: modelId, modelPinned: true });
  });
}

/** Puts a model of all the marks in the pinned one's place, fitting it first if there is none. */
export async function unpinModel(
  app: Needs<"db" | "jobs" | "log" | "now"> & WithEngine,
  principal: Principal,
  asked: Question,
): Promise<Question> {
  const { id: questionId } = asked;
  const set = await loadTrainingSet(app, asked);
  const unpinned = await app.db.$transaction(async (tx) => {
    const question = await found("question", lockQuestion(tx, questionId));
    const latest = await tx.modelVersion.findFirst({
      where: {
        ...{ questionId, scorer: "auto", file: { isNot: null } },
        version: readingLike(question.current),
        trainedOn: isRefitted(set) ? set.digest : undefined,
      },
      orderBy: { number: "desc" },
    });
    const servingModelId = question.modelPinned ? (latest?.id ?? null) : question.servingModelId;
    return serve(app, tx, principal, question, { servingModelId, modelPinned: false });
  });
  if (unpinned.servingModelId !== null) return unpinned;
  await keepModelCurrent(app, unpinned, { waits: true });
  return found(
    "question",
    app.db.question.findUnique({ where: { id: questionId }, ...WITH_VERSION }),
  );
}

async function serve(
  app: Needs<"jobs">,
  tx: Transaction,
  principal: Principal,
  { id: questionId, assignmentId }: Question,
  choice: Pick<Question, "servingModelId" | "modelPinned">,
): Promise<Question> {
  await app.jobs.enqueue(tx, "refresh", { questionId });
  await audit(tx, {
    ...doneBy(principal, assignmentId),
    action: choice.modelPinned ? "MODEL_PINNED" : "MODEL_UNPINNED",
    subjectId: (choice.modelPinned ? choice.servingModelId : null) ?? questionId,
  });
  return tx.question.update({
    where: { id: questionId },
    data: { ...choice, ...NO_LOST_PIN },
    ...WITH_VERSION,
  });
}
