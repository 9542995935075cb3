import type { Transaction } from "../runtime/db/database.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { picturesUsed } from "./uses.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Deletes those of some pictures that no text names. */
export async function deleteUnusedPictures(
  db: Transaction,
  where: Prisma.PictureWhereInput,
): Promise<void> {
  const pictures = await db.picture.findMany({ where, select: { id: true } });
  if (pictures.length === 0) return;
  const used = new Set(await picturesUsed(db, "anywhere"));
  const unused = pictures.map(({ id }) => id).filter((id) => !used.has(id));
  await db.picture.deleteMany({ where: { id: { in: unused } } });
}

/** Those that stay all fall due again at the next midnight, so that one search a day serves them. */
export async function sweepPictures(app: Needs<"db" | "now">): Promise<void> {
  const now = app.now();
  const where = { keptUntil: { lte: now } };
  await deleteUnusedPictures(app.db, where);
  const keptUntil = new Date((Math.floor(now.getTime() / DAY_MS) + 1) * DAY_MS);
  await app.db.picture.updateMany({ where, data: { keptUntil } });
}
