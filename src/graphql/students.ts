import { hidesNames, type ShownPerson, standInFor } from "../access/anonymity.js";
import type { Context } from "./context.js";

/** The one way from a piece of work to whoever wrote it. */
export async function writerOf(
  { assignmentId, studentId }: { assignmentId: string; studentId: string },
  { app, load, principal }: Context,
): Promise<ShownPerson> {
  const mayBeHidden = hidesNames(principal, { anonymousMarking: true });
  return mayBeHidden && hidesNames(principal, await load.assignment(assignmentId))
    ? standInFor(app, assignmentId, studentId)
    : load.person(studentId);
}
