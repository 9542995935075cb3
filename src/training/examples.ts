import { v7 as risingId } from "uuid";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import type { Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import { inJsonBatches } from "../runtime/db/json.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { forgetExamples, modelsHolding } from "./forget.js";
import { lockQuestion } from "./store-model.js";

export interface NewExample {
  text: string;
  score: number;
  itemScores?: Record<string, number> | null;
  authorKeys: string[];
  outsideId?: string | null;
}

export async function checkRoom(tx: Transaction, { id }: Question, more: number): Promise<void> {
  const held = await tx.example.count({ where: { questionId: id } });
  checkLimit("examplesPerQuestion", held + more, "examples for one question");
}

export async function storeExamples(
  tx: Transaction,
  principal: Principal,
  { id: questionId, versionId, assignmentId }: Question,
  examples: NewExample[],
): Promise<void> {
  for (const batch of inJsonBatches(examples, (example) => ({ ...example, id: risingId() }))) {
    await tx.$executeRaw`
      INSERT INTO "Example" (id, "questionId", "versionId", text, score, "itemScores", "authorKeys", "outsideId")
      SELECT id, ${questionId}, ${versionId}, text, score, "itemScores", "authorKeys", "outsideId"
      FROM json_to_recordset(${batch}::json)
        AS e(id text, text text, score float, "itemScores" jsonb, "authorKeys" text[], "outsideId" text)`;
  }
  await audit(tx, {
    ...doneBy(principal, assignmentId),
    action: "EXAMPLES_ADDED",
    subjectId: questionId,
    detail: { count: examples.length },
  });
}

export interface Correction {
  id: string;
  score: number;
  items: Record<string, number> | null;
}

/** Gives examples new marks, on the question's present version. */
export async function correctExamples(
  tx: Transaction,
  principal: Principal,
  question: Question,
  corrected: readonly Correction[],
): Promise<void> {
  if (corrected.length === 0) return;
  for (const batch of inJsonBatches(corrected)) {
    await tx.$executeRaw`
      UPDATE "Example" e SET score = u.score, "itemScores" = u.items, "versionId" = ${question.versionId}
      FROM json_to_recordset(${batch}::json) AS u(id text, score float, items jsonb)
      WHERE e.id = u.id`;
  }
  await audit(tx, {
    ...doneBy(principal, question.assignmentId),
    action: "EXAMPLES_CORRECTED",
    subjectId: question.id,
    detail: { count: corrected.length },
  });
}

/** With no ids, all that were imported or inherited. */
const chosen = (questionId: string, ids: string[] | null) =>
  ids ? { questionId, id: { in: ids } } : { questionId, answerId: null };

export async function previewRemoval(app: Needs<"db">, question: Question, ids: string[] | null) {
  const where = chosen(question.id, ids);
  const models = await app.db.modelVersion.findMany({
    where: await modelsHolding(app.db, where),
    select: { id: true },
  });
  return {
    examples: await app.db.example.count({ where }),
    models: models.length,
    unpins: question.modelPinned && models.some(({ id }) => id === question.servingModelId),
  };
}

/** The model files that hold the examples go too. A mark that made one stays, and so does its grade. */
export function removeExamples(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  { id: questionId, assignmentId }: Question,
  ids: string[] | null,
): Promise<number> {
  return app.db.$transaction(async (tx) => {
    await lockQuestion(tx, questionId);
    const count = await tx.example.count({ where: chosen(questionId, ids) });
    await forgetExamples(app, tx, chosen(questionId, ids));
    await audit(tx, {
      ...doneBy(principal, assignmentId),
      action: "EXAMPLES_REMOVED",
      subjectId: questionId,
      detail: { count },
    });
    return count;
  });
}
