import { audit } from "../access/audit.js";
import { deleteUnusedPictures } from "../pictures/deletion.js";
import { picturesUsed } from "../pictures/uses.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { erasedDetail, isOfId } from "../training/authors.js";
import { forgetAuthors } from "../training/forget.js";
import { requireSubject, writtenBy } from "./people.js";

/**
 * Deletes a person, their work and its grades, and every example and model that holds their text.
 * The marks that they gave others stay, under an id that then leads to nobody.
 */
export async function erasePerson(app: Needs<"db" | "jobs">, id: string): Promise<void> {
  const { tenantId, person, keys } = await requireSubject(app, id);
  await app.db.$transaction(async (tx) => {
    const imported = await tx.example.findMany({ where: writtenBy(keys), select: { id: true } });
    await erase(app, tx, person ? [person.id] : [], writtenBy(keys));
    await audit(tx, {
      ...{ tenantId, actor: null, action: "PERSON_ERASED", subjectId: person?.id },
      detail: {
        // A name could be guessed from its digest, so the record keeps none.
        keys: keys.filter(isOfId),
        exampleIds: imported.map((example) => example.id),
      },
    });
  });
}

async function erase(
  app: Needs<"jobs">,
  tx: Transaction,
  personIds: string[],
  imported: Prisma.ExampleWhereInput,
) {
  await forgetAuthors(app, tx, personIds, imported);
  const received = { id: { in: await picturesUsed(tx, { studentIds: personIds }) } };
  await tx.person.deleteMany({ where: { id: { in: personIds } } });
  await deleteUnusedPictures(tx, { OR: [received, { uploadedBy: { in: personIds } }] });
  await tx.rateWindow.deleteMany({ where: { caller: { in: personIds } } });
}

/** Erases whoever a restore has brought back, and counts them. What came after an erasure stays. */
export async function repeatErasures(app: Needs<"db" | "jobs">): Promise<number> {
  let repeated = 0;
  const events = await app.db.auditEvent.findMany({ where: { action: "PERSON_ERASED" } });
  for (const { subjectId, detail, createdAt } of events) {
    const { keys, exampleIds } = erasedDetail.parse(detail);
    const personIds = subjectId === null ? [] : [subjectId];
    const imported = {
      OR: [{ id: { in: exampleIds } }, { ...writtenBy(keys), createdAt: { lte: createdAt } }],
    };
    const left =
      (await app.db.person.count({ where: { id: { in: personIds } } })) +
      (await app.db.example.count({ where: imported }));
    if (left === 0) continue;
    await app.db.$transaction((tx) => erase(app, tx, personIds, imported));
    repeated += 1;
  }
  return repeated;
}
