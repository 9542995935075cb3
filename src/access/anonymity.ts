// Under anonymous marking, nothing that staff can ask for joins a piece of work to a person.
import { createHmac } from "node:crypto";
import { extname } from "node:path";
import type { Absence, Assignment, Person, Submission } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import type { Principal } from "./principal.js";

/** A key is the operator's to give, and its program needs to know whose grade it carries. */
export function hidesNames(
  { session, permissions }: Principal,
  { anonymousMarking }: Pick<Assignment, "anonymousMarking">,
): boolean {
  return anonymousMarking && session !== null && permissions.has("READ_WORK");
}

export type ShownPerson = Pick<Person, "id" | "externalId" | "name">;

export type Whose = Pick<Submission, "assignmentId" | "studentId"> & { absence?: Absence | null };

/**
 * Each assignment has its own, so one that shows names gives no other away. So has a zero or an
 * excusal, which is given by name and may be followed by late work.
 */
export function standInFor(
  app: Needs<"settings">,
  { assignmentId, studentId, absence }: Whose,
): ShownPerson {
  const digest = createHmac("sha256", app.settings.secret)
    .update(`stand-in ${absence ? "absent" : "writer"} ${assignmentId} ${studentId}`)
    .digest();
  // An alias is the end of an id, and in base 36 two students of a large class seldom share one.
  const id = `anonymous-${digest.readBigUInt64BE().toString(36)}`;
  return { id, externalId: id, name: null };
}

/** Students name their files after themselves, and in "J.Smith" even the extension is a name. */
export function anonymousFileName(name: string): string {
  const extension = extname(name).toLowerCase();
  return /^\.(docx?|odt|pdf|rtf|txt|md|html?)$/.test(extension) ? `answer${extension}` : "answer";
}
