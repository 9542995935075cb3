// Reading the audit trail.
import { z } from "zod";
import type { Transaction } from "../runtime/db/database.js";
import type { AuditEvent, Prisma } from "../runtime/db/generated/client.js";
import type { Principal } from "./principal.js";

export interface AuditFilter {
  tenantId?: string | null;
  courseId?: string | null;
  assignmentId?: string | null;
  actorId?: string | null;
  subjectId?: string | null;
  actions?: string[] | null;
  since?: Date | null;
  until?: Date | null;
}

export async function auditEventsMatching(
  db: Transaction,
  filter: AuditFilter,
): Promise<Prisma.AuditEventWhereInput> {
  const { tenantId, courseId, assignmentId, actorId, subjectId, actions, since, until } = filter;
  return {
    tenantId: tenantId ?? undefined,
    assignmentId: assignmentId ?? undefined,
    actor: actorId ?? undefined,
    subjectId: subjectId ?? undefined,
    action: actions?.length ? { in: actions } : undefined,
    createdAt: { gte: since ?? undefined, lt: until ?? undefined },
    ...(courseId != null && { AND: { assignmentId: { in: await assignmentsOf(db, courseId) } } }),
  };
}

/** Deleting an assignment does not take its trail out of the course's. */
async function assignmentsOf(db: Transaction, courseId: string): Promise<string[]> {
  const present = await db.assignment.findMany({ where: { courseId }, select: { id: true } });
  const deleted = await db.auditEvent.findMany({
    where: { action: "ASSIGNMENT_DELETED", detail: { path: ["courseId"], equals: courseId } },
  });
  return [...present.map(({ id }) => id), ...deleted.flatMap((event) => event.assignmentId ?? [])];
}

/** One name beside a submission's id would tell whose its marks, grades and concerns are. */
export const DONE_BY_STUDENTS = ["APPEAL_OPENED"];

/** The actions whose actor a caller may neither see nor search by. */
export function anonymousTo({ permissions }: Principal): string[] {
  return permissions.has("READ_WORK") ? [] : DONE_BY_STUDENTS;
}

const erased = z.object({ exampleIds: z.array(z.string()) });

/** An erasure keeps digests of the person's ids, which could be guessed. Only a restore needs them. */
export function shownDetail({ action, detail }: AuditEvent): Prisma.JsonValue {
  if (action !== "PERSON_ERASED") return detail;
  return { importedExamples: erased.safeParse(detail).data?.exampleIds.length ?? 0 };
}
