import { isDeepStrictEqual } from "node:util";
import type { Principal } from "../access/principal.js";
import type { Question } from "../questions/lookup.js";
import type { Example } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { authorKeys } from "./authors.js";
import { checkedExample, type GivenExample } from "./example-input.js";
import { checkRoom, correctExamples, type NewExample, storeExamples } from "./examples.js";
import { forgetExamples } from "./forget.js";
import { lockQuestion } from "./store-model.js";

const LONGEST_ID = 255;

/**
 * All are stored, or none. One whose id the question already has takes that example's place, so the
 * call can be repeated. A model learns from them at the next training, mark or edit.
 */
export async function addExamples(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  question: Question,
  examples: GivenExample[],
): Promise<void> {
  const ids = checkedIds(examples);
  const rows: NewExample[] = examples.map((example, index) => ({
    ...checkedExample(question.current, example, `example ${index + 1}`),
    authorKeys: authorKeys(principal.tenantId, { ids: example.student ? [example.student] : [] }),
    outsideId: example.id,
  }));
  await app.db.$transaction(async (tx) => {
    await lockQuestion(tx, question.id);
    const held = await tx.example.findMany({
      where: { questionId: question.id, outsideId: { in: ids } },
    });
    const { added, replaced, corrected, named } = changesTo(held, rows, question.versionId);
    if (replaced.length > 0) await forgetExamples(app, tx, { id: { in: replaced } });
    await checkRoom(tx, question, added.length);
    if (added.length > 0) await storeExamples(tx, principal, question, added);
    await correctExamples(tx, principal, question, corrected);
    for (const { id, authorKeys } of named)
      await tx.example.updateMany({ where: { id }, data: { authorKeys } });
  });
}

function checkedIds(examples: GivenExample[]): string[] {
  const ids = new Set<string>();
  for (const [index, { id }] of examples.entries()) {
    if (id == null) continue;
    const refuse = (problem: string) =>
      new AppError("INVALID_INPUT", `The id of example ${index + 1} ${problem}.`);
    if (id === "" || id.length > LONGEST_ID) throw refuse(`needs 1 to ${LONGEST_ID} characters`);
    if (ids.has(id)) throw refuse("is also that of an earlier one");
    ids.add(id);
  }
  return [...ids];
}

/** Erasure finds model files by the rows that they hold, so a new text needs a new row. */
function changesTo(held: Example[], rows: NewExample[], versionId: string) {
  const byId = new Map(held.map((example) => [example.outsideId, example]));
  const pairs = rows.map((row) => {
    const old = row.outsideId == null ? undefined : byId.get(row.outsideId);
    // Leaving `student` out must not put a text beyond erasure.
    const keys = row.authorKeys.length > 0 ? row.authorKeys : (old?.authorKeys ?? []);
    return { old, row: { ...row, authorKeys: keys, itemScores: row.itemScores ?? null } };
  });
  const kept = pairs.flatMap(({ old, row }) => (old?.text === row.text ? [{ old, row }] : []));
  const fresh = pairs.filter(({ old, row }) => old?.text !== row.text);
  return {
    added: fresh.map(({ row }) => row),
    replaced: fresh.flatMap(({ old }) => old?.id ?? []),
    corrected: kept
      .filter(
        ({ old, row }) =>
          old.versionId !== versionId ||
          old.score !== row.score ||
          !isDeepStrictEqual(old.itemScores, row.itemScores),
      )
      .map(({ old, row }) => ({ id: old.id, score: row.score, items: row.itemScores })),
    named: kept
      .filter(({ old, row }) => !isDeepStrictEqual(old.authorKeys, row.authorKeys))
      .map(({ old, row }) => ({ id: old.id, authorKeys: row.authorKeys })),
  };
}
