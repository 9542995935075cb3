import pLimit from "p-limit";
import { Subprocess } from "../../models/subprocess.js";
import type { Principal } from "../access/principal.js";
import type { Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import { inJsonBatches } from "../runtime/db/json.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { erasedKeys } from "./authors.js";
import { loadExamples } from "./example-pages.js";
import { checkRoom, correctExamples, storeExamples } from "./examples.js";
import {
  type ImportCase,
  type ImportChanges,
  importChanges,
  type ImportRequest,
} from "./import-changes.js";
import { lockQuestion } from "./store-model.js";

/** Up to this many rows and examples, the work takes less time than starting a process does. */
const SMALL_IMPORT = 1_000;
const TRIES = 5;
const inTurn = pLimit(2);

/**
 * Adds and corrects examples, all or none. A dry run does everything but write. The changes are
 * worked out with no lock held, and again if the examples or the erasures have changed meanwhile.
 */
export async function importExamples(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  question: Question,
  request: ImportRequest,
): Promise<ImportChanges["report"]> {
  const { tenantId } = principal;
  for (let tries = 0; tries < TRIES; tries++) {
    const seen = await digestOfImported(app.db, question);
    const erased = await erasedKeys(app.db, tenantId);
    const held = await loadExamples(app, question, { answerId: null });
    const changes = await workOut({ tenantId, version: question.current, request, held, erased });
    if (request.dryRun) {
      await checkRoom(app.db, question, changes.added.length);
      return changes.report;
    }
    const isDone = await app.db.$transaction(async (tx) => {
      await lockQuestion(tx, question.id);
      if ((await digestOfImported(tx, question)) !== seen) return false;
      if ((await erasedKeys(tx, tenantId)).size !== erased.size) return false;
      await checkRoom(tx, question, changes.added.length);
      await carryOut(app, tx, principal, question, changes);
      return true;
    });
    if (isDone) return changes.report;
  }
  throw new AppError("CONFLICT", "The question's examples keep changing. Import the file again.", {
    retryable: true,
  });
}

async function digestOfImported(tx: Transaction, { id }: Question): Promise<string | null> {
  const [{ digest }] = await tx.$queryRaw<[{ digest: string | null }]>`
    SELECT sum(hashtextextended(concat(id, "versionId", score, "itemScores", "authorKeys"), 0))::text AS digest
    FROM "Example" WHERE "questionId" = ${id} AND "answerId" IS NULL`;
  return digest;
}

async function workOut(given: ImportCase): Promise<ImportChanges> {
  if (given.request.table.rows.length + given.held.length <= SMALL_IMPORT)
    return importChanges(given);
  const child = new Subprocess<ImportCase, ImportChanges>(
    new URL("./import-process.js", import.meta.url),
    {
      errors: [AppError],
    },
  );
  return inTurn(() => child.call(given)).finally(() => child.stop());
}

async function carryOut(
  app: Needs<"jobs">,
  tx: Transaction,
  principal: Principal,
  question: Question,
  { added, named, corrected }: ImportChanges,
) {
  if (added.length > 0) await storeExamples(tx, principal, question, added);
  for (const batch of inJsonBatches(named)) {
    await tx.$executeRaw`
      UPDATE "Example" e SET "authorKeys" = u.keys
      FROM json_to_recordset(${batch}::json) AS u(id text, keys text[])
      WHERE e.id = u.id`;
  }
  await correctExamples(tx, principal, question, corrected);
  if (added.length + corrected.length > 0) {
    await app.jobs.enqueue(tx, "refresh", { questionId: question.id });
  }
}
