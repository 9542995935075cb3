// What an institution has laid down for one LMS connection. Only the operator can change it.
import type { Transaction } from "../runtime/db/database.js";
import type { Tenant } from "../runtime/db/generated/client.js";

export type Policy = Pick<Tenant, "requiresPerson" | "leastConfidence" | "judgeAllowed">;

export function policyOf(db: Transaction, tenantId: string): Promise<Policy> {
  return db.tenant.findUniqueOrThrow({
    where: { id: tenantId },
    select: { requiresPerson: true, leastConfidence: true, judgeAllowed: true },
  });
}

/** The policy, which then cannot change until `tx` ends. So no grade commits under an earlier one. */
export async function holdPolicy(tx: Transaction, tenantId: string): Promise<Policy> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtext('comarker.policy'), hashtext(${tenantId}))`;
  return policyOf(tx, tenantId);
}

/** Waits for every transaction that holds the policy. */
export async function lockPolicy(tx: Transaction, tenantId: string): Promise<Policy> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('comarker.policy'), hashtext(${tenantId}))`;
  return policyOf(tx, tenantId);
}
