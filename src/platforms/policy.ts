import { z } from "zod";
import { audit } from "../access/audit.js";
import { lockPolicy, type Policy } from "../access/policy.js";
import { parseInput, withChanges } from "../runtime/input.js";
import type { Needs } from "../runtime/runtime.js";

const policySchema = z.object({
  requiresPerson: z.boolean(),
  leastConfidence: z.number().min(0).max(1),
  judgeAllowed: z.boolean(),
});

/** Grades that are out stay. All other work is judged by the new policy, from the commit on. */
export function changePolicy(
  app: Needs<"db" | "jobs">,
  tenantId: string,
  changes: Partial<Policy>,
): Promise<Policy> {
  return app.db.$transaction(async (tx) => {
    const from = await lockPolicy(tx, tenantId);
    const to = parseInput(policySchema, withChanges(from, changes));
    const fields = policySchema.keyof().options;
    if (fields.every((field) => from[field] === to[field])) return to;
    await tx.tenant.update({ where: { id: tenantId }, data: to });
    await audit(tx, { tenantId, actor: null, action: "POLICY_CHANGED", detail: { from, to } });
    const withOpenWork = await tx.assignment.findMany({
      where: { tenantId, submissions: { some: { state: { in: ["WAITING", "HELD"] } } } },
      select: { id: true },
    });
    for (const { id } of withOpenWork) await app.jobs.enqueue(tx, "settle", { assignmentId: id });
    return to;
  });
}
