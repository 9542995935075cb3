// Finding work by who wrote it. Under anonymous marking, a search must not tell what a list hides.
import { aliasOf } from "../access/alias.js";
import { hidesNames, standInFor } from "../access/anonymity.js";
import type { Principal } from "../access/principal.js";
import type { Assignment, Prisma } from "../runtime/db/generated/client.js";
import { containing } from "../runtime/db/search.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";

export function named(search: string): Prisma.PersonWhereInput {
  return { OR: [{ name: containing(search) }, { externalId: search }] };
}

export async function writersCalled(
  app: Needs<"db" | "settings">,
  principal: Principal,
  assignment: Assignment,
  search: string,
): Promise<Prisma.SubmissionWhereInput> {
  if (!hidesNames(principal, assignment)) return { student: named(search) };
  const wanted = search.trim().toUpperCase();
  return standingIn(app, assignment, (id) => aliasOf(id).toUpperCase().includes(wanted));
}

export async function writerWithId(
  app: Needs<"db" | "settings">,
  principal: Principal,
  assignment: Assignment,
  studentId: string,
): Promise<Prisma.SubmissionWhereInput> {
  if (!hidesNames(principal, assignment)) return { studentId };
  return standingIn(app, assignment, (id) => id === studentId);
}

async function standingIn(
  app: Needs<"db" | "settings">,
  { id: assignmentId }: Assignment,
  matches: (standInId: string) => boolean,
) {
  const all = await app.db.submission.findMany({
    where: { assignmentId },
    select: { id: true, assignmentId: true, studentId: true, absence: true },
  });
  return { id: { in: all.flatMap((each) => (matches(standInFor(app, each).id) ? each.id : [])) } };
}

/** A small group would name its members. An instructor, who posts by section, can end anonymity anyway. */
export function checkMayListByGroup(principal: Principal, assignment: Assignment): void {
  if (principal.permissions.has("MANAGE") || !hidesNames(principal, assignment)) return;
  throw new AppError("FORBIDDEN", "Marking is anonymous, so only an instructor can list by group.");
}
