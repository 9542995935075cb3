import { hidesNames, type ShownPerson, standInFor, type Whose } from "../access/anonymity.js";
import type { Context } from "./context.js";

/** The one way from a piece of work to whoever wrote it. */
export async function writerOf(
  work: Whose,
  { app, load, principal }: Context,
): Promise<ShownPerson> {
  const mayBeHidden = hidesNames(principal, { anonymousMarking: true });
  return mayBeHidden && hidesNames(principal, await load.assignment(work.assignmentId))
    ? standInFor(app, work)
    : load.person(work.studentId);
}
