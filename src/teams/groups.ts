import { z } from "zod";
import { audit } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { coursesInReach, found, studentsInReach } from "../access/reach.js";
import { learnersOf } from "../questions/extensions.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Group } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";

/** Canvas's ids for groups are 40 characters long. */
const SHOWN_OF_AN_ID = 8;
const inReadingOrder = new Intl.Collator("en", { numeric: true });

export function labelOf({ name, kind, externalId }: Group): string {
  const what = kind === "SECTION" ? "Section" : "Group";
  return name ?? `${what} ${externalId.slice(0, SHOWN_OF_AN_ID)}`;
}

/** Sections first. An assistant with limits learns only of those that hold a student of theirs. */
export async function groupsOf(app: Needs<"db">, principal: Principal, courseId: string) {
  const person = { AND: [learnersOf(courseId), studentsInReach(principal)] };
  const members = principal.limits.length > 0 ? { some: { person } } : undefined;
  const groups = await app.db.group.findMany({ where: { courseId, members } });
  return groups.sort(
    (a, b) => b.kind.localeCompare(a.kind) || inReadingOrder.compare(labelOf(a), labelOf(b)),
  );
}

/** Gives the ids without repeats, or refuses them if one is not the course's. */
export async function checkedGroupIds(
  db: Transaction,
  courseId: string | null,
  given: string[],
): Promise<string[]> {
  checkLimit("groupsPerCall", given.length, "sections and groups");
  const ids = [...new Set(given)].sort();
  const known = courseId ? await db.group.count({ where: { courseId, id: { in: ids } } }) : 0;
  if (known === ids.length) return ids;
  throw new AppError("NOT_FOUND", "This course has no such section or group. Check its id.");
}

const naming = z.object({ name: z.string().trim().max(255) });

/** An empty name goes back to the id. */
export async function nameGroup(app: Needs<"db">, principal: Principal, id: string, given: string) {
  const { name } = parseInput(naming, { name: given });
  const where = { id, course: coursesInReach(principal) };
  const { namedByLms } = await found("section or group", app.db.group.findFirst({ where }));
  if (namedByLms) throw new AppError("CONFLICT", "The LMS gives this name. Change it there.");
  return app.db.$transaction(async (tx) => {
    const { tenantId, id: actor } = principal;
    await audit(tx, { tenantId, actor, action: "GROUP_NAMED", subjectId: id });
    return tx.group.update({ where: { id }, data: { name: name || null } });
  });
}
