import type { Transaction } from "../runtime/db/database.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Principal } from "./principal.js";

export interface AuditEntry {
  /** Null for what concerns the whole install. */
  tenantId: string | null;
  assignmentId?: string;
  /** A person or a key; null for the release policy and the operator. */
  actor: string | null;
  action: string;
  subjectId?: string;
  /** Ids and numbers only: the trail outlives an erasure. */
  detail?: Prisma.InputJsonObject;
}

/** Records a change in the transaction that makes it. */
export async function audit(tx: Transaction, ...entries: AuditEntry[]): Promise<void> {
  if (entries.length > 0) await tx.auditEvent.createMany({ data: entries });
}

/** The part of an entry that says who acted, and on which assignment. */
export function doneBy(principal: Principal, assignmentId: string) {
  return { tenantId: principal.tenantId, actor: principal.id, assignmentId };
}
