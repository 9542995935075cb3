import type { Principal } from "../access/principal.js";
import {
  assignmentsInReach,
  found,
  questionsToReuse,
  submissionsInReach,
} from "../access/reach.js";
import type { Picture } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { assignmentsShowing } from "./courses.js";
import { textsNaming } from "./uses.js";

/** A caller reaches the pictures that they added, and those in a text that they may read. */
export async function findPicture(
  app: Needs<"db">,
  principal: Principal,
  id: string,
): Promise<Picture> {
  const where = { id, tenantId: principal.tenantId };
  const picture = await app.db.picture.findFirst({ where, omit: { bytes: true } });
  const reaches =
    picture && (picture.uploadedBy === principal.id || (await isShown(app, principal, picture)));
  return found("picture", reaches ? app.db.picture.findFirst({ where }) : Promise.resolve(null));
}

async function isShown(app: Needs<"db">, principal: Principal, picture: Omit<Picture, "bytes">) {
  const may = principal.permissions;
  const inReach = may.has("AUTHOR")
    ? questionsToReuse(principal)
    : { assignment: assignmentsInReach(principal) };
  const questions = await app.db.question.findMany({
    where: { AND: [inReach, { assignment: assignmentsShowing(picture) }] },
    select: { id: true },
  });
  const naming = (kind: Parameters<typeof textsNaming>[1]) =>
    textsNaming(
      app.db,
      kind,
      picture.id,
      questions.map(({ id }) => id),
    );

  if ((await naming(may.has("READ_KEY") ? "version" : "asked")).length > 0) return true;
  if (may.has("MARK") && (await naming("savedComment")).length > 0) return true;
  if (may.has("MANAGE") && (await naming("secondMark")).length > 0) return true;
  const markIds = await naming("mark");
  const answerIds = may.has("READ_WORK") ? await naming("aside") : [];
  if (markIds.length + answerIds.length === 0) return false;
  const named = [{ marks: { some: { id: { in: markIds } } } }, { id: { in: answerIds } }];
  // A student reads only the marks that their grade is made of.
  const holdsOne = may.has("READ_WORK")
    ? { answers: { some: { OR: named } } }
    : { grade: { OR: markIds.map((markId) => ({ parts: { array_contains: [{ markId }] } })) } };
  const where = { AND: [submissionsInReach(principal), holdsOne] };
  return (await app.db.submission.count({ where })) > 0;
}
